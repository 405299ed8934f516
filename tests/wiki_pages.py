"""The pages of the test wiki. Its places and things are fictional, so that the starter pack knows none."""

PAGES = {
    "Mount Orvane": "{{Infobox mountain|height=2140}}\n'''Mount Orvane''' is a volcano on the island of "
    "[[Tessaly Reach]]. [[Kelbrin Observatory|The Listening House]] watches it.\n\n== Ash ==\n"
    "It throws out [[glimmer ash]].",
    "Tessaly Reach": "'''Tessaly Reach''' is an island with one town, [[Port Ambrel]], and one volcano, "
    "[[Mount Orvane|Old Smoulder]].",
    "Port Ambrel": "'''Port Ambrel''' is the harbour town of [[Tessaly Reach]]. It lies under "
    "[[Mount Orvane|Old Smoulder]], and the [[Varrow (ferry)|Varrow]] sails from it.",
    "Kelbrin Observatory": "The '''Kelbrin Observatory''' records the tremors of [[Mount Orvane]].",
    "Glimmer ash": "'''Glimmer ash''' is a glassy dust that falls from [[Mount Orvane]].",
    "Varrow": "'''Varrow''' is the name of:\n"
    "* [[Varrow (cheese)]], a hard cheese of goat's milk\n"
    "* [[Varrow (dance)]], a dance for six couples\n"
    "* [[Varrow (font)]], a narrow typeface\n"
    "* [[Varrow (game)]], a game of cards\n"
    "* [[Varrow (ferry)]], a ship that carries passengers from the harbour of [[Port Ambrel]]\n__DISAMBIG__",
    "Varrow (cheese)": "'''Varrow''' is a hard cheese of goat's milk, ripened for a year.",
    "Varrow (dance)": "The '''varrow''' is a dance for six couples and a fiddler.",
    "Varrow (font)": "'''Varrow''' is a narrow typeface for timetables.",
    "Varrow (game)": "'''Varrow''' is a game of cards for three players.",
    "Varrow (ferry)": "The '''Varrow''' is a ferry that carries passengers from the harbour of "
    "[[Port Ambrel]] to the mainland of [[Tessaly Reach|the Reach]].",
    "Orvane": "#REDIRECT [[Mount Orvane]]",
    "Orvane Peak": "#REDIRECT [[Mount Orvane]]",
    "Ambrel Harbour": "#REDIRECT [[Port Ambrel]]",
    "Loop one": "#REDIRECT [[Loop two]]",
    "Loop two": "#REDIRECT [[Loop one]]",
    "Lost trail": "#REDIRECT [[No such page]]",
    "House rules": "#REDIRECT [[Template:Depth]]",
    "Template:Depth": "{{{1}}} fathoms",
    "Template:Infobox mountain": "",
    "Template:Lighthouse": "'''{{PAGENAME}}''' is a lighthouse that is {{{1}}} metres tall.",
    "Skerrin Sound": "'''Skerrin Sound''' is a strait that is {{Depth|90}} deep.",
    "Dunmarrow Light": "{{Lighthouse|31}}",
    "Åsgrend & Søn": "'''Åsgrend & Søn''' is a shipyard in [[Port Ambrel]].",
    "Iceland": "'''Iceland''' is a country that buys cheese from [[Tessaly Reach]].",
    **{f"Buoy {number}": f"'''Buoy {number}''' floats in [[Skerrin Sound]]." for number in range(1, 61)},
}

STORY = [
    "Mount Orvane erupted on Tuesday, and glimmer ash fell on the roofs of Port Ambrel. "
    "Staff of the Kelbrin Observatory had warned of tremors for a week. "
    "The ferry Varrow took 300 passengers out of the harbour.",
    "Farmers on Tessaly Reach swept glimmer ash from their fields. "
    "They have long called the volcano Old Smoulder. "
    "A cargo of the firm Quillfeather Holdings waits in Ambrel Harbour, and another in Iceland.",
]
