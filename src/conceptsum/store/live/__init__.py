"""Filling the store from a live wiki. Nothing else in conceptsum asks a wiki for anything."""

from conceptsum.store.live.adding import add
from conceptsum.store.live.refreshing import refresh
from conceptsum.store.live.report import Estimate, Report
from conceptsum.store.live.warming import warm, warm_for_summary

__all__ = ["Estimate", "Report", "add", "refresh", "warm", "warm_for_summary"]
