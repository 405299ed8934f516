"""Other languages work when chosen, and are never quietly summarized as English."""

import pytest

import article
import conceptsum
from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.text.collection import Collection
from conceptsum.text.detect import check_language
from conceptsum.text.language import NAMES, get_language
from support import run

# In each, the last sentence is beside the point.
SENTENCES = {
    "de": [
        "Die Stadt Bremen hat am 3. Oktober eine neue Brücke über die Weser eröffnet.",
        "Die Brücke kostete ca. 40 Mio. Euro und ist für Radfahrer bestimmt.",
        "Laut Prof. Dr. Weber werden z. B. viele Pendler die Brücke über die Weser nutzen.",
        "„Bremen hat lange auf diese Brücke gewartet.“",
        "Das sagte die Bürgermeisterin bzw. ihr Sprecher bei der Eröffnung.",
        "Im 19. Jahrhundert gab es an der Weser nur eine Fähre, d. h. keine Brücke.",
        "Ein Bäcker verkaufte am Nachmittag warmen Kuchen.",
    ],
    "fr": [
        "La ville de Nantes a ouvert lundi un nouveau pont sur la Loire.",
        "Selon M. Durand, le pont a coûté env. 40 millions d’euros à la ville.",
        "« Nantes attendait ce pont depuis vingt ans ! »",
        "Qui va emprunter le nouveau pont sur la Loire ?",
        "Les cyclistes, les piétons, etc. pourront traverser la Loire dès demain.",
        "Un gué existait déjà en 50 av. J.-C. près du pont.",
        "Un boulanger vendait des gâteaux chauds dans l’après-midi.",
    ],
    "es": [
        "La ciudad de Sevilla abrió el lunes un nuevo puente sobre el Guadalquivir.",
        "Según el Sr. Ortega y la Dra. Ruiz, el puente costó aprox. 40 millones de euros.",
        "¿Quién usará el nuevo puente de Sevilla?",
        "Una empresa de EE. UU. diseñó el puente para los ciclistas de la ciudad.",
        "«¡Sevilla llevaba años esperando este puente!».",
        "El puente une la Avda. Colón con el otro lado del Guadalquivir.",
        "Un panadero vendía pasteles calientes por la tarde.",
    ],
    "ru": [
        "В понедельник в Казани открыли новый мост через Волгу.",
        "По словам проф. А. С. Орлова, мост стоил 40 млн руб. и строился три года.",
        "«Казань ждала этот мост двадцать лет!»",
        "Новый мост соединяет ул. Портовую с другим берегом, т. е. с пригородом.",
        "Первый мост через Волгу в г. Казани появился в 1913 г.",
        "Жители Казани уже ездят по новому мосту на работу.",
        "Пекарь после обеда продавал горячие пироги.",
    ],
}
ELSEWHERE = {
    "--language it": "La città ha aperto un nuovo ponte sul fiume, che non è solo per gli autobus.",
    "--language pt": "A cidade abriu uma ponte que não é para os carros, mas foi muito elogiada pelo povo.",
    "--language nl": "De stad heeft een brug geopend die niet voor het verkeer is, maar ook voor fietsers.",
    "--language sv": "Staden har öppnat en bro som inte är till för bilar, och det var på tiden att den kom.",
    "--language el": "Η πόλη άνοιξε μια νέα γέφυρα για τους ποδηλάτες.",
    "Polish": "Miasto otworzyło most, który nie jest dla aut, ale już się przydaje po burzy oraz od święta.",
    "Ukrainian": "Місто відкрило міст, що вже працює для людей, але він також був дорогим і це не новина.",
    "Chinese": "这座城市星期一开通了一座新桥。市民们都很高兴。",
    "Japanese": "市は月曜日に新しい橋を開通させた。市民はとても喜んでいる。",
    "Thai": "เมืองเปิดสะพานใหม่เมื่อวันจันทร์ ชาวเมืองดีใจมาก",
    "Korean": "시는 월요일에 새 다리를 개통했다. 시민들은 기뻐했다.",
    "Arabic": "افتتحت المدينة جسرا جديدا يوم الاثنين.",
}


def check(texts, code="en"):
    return check_language(Collection.of([Document(text) for text in texts], get_language(code)))


@pytest.mark.parametrize("code", SENTENCES)
def test_sentences_are_split_rightly(code):
    summary = conceptsum.summarize(" ".join(SENTENCES[code]), language=code, sentences=2)
    assert [sentence.text for sentence in summary.candidates] == SENTENCES[code]


@pytest.mark.parametrize("code", SENTENCES)
def test_a_summary_keeps_to_the_point_and_links_nothing(code):
    summary = conceptsum.summarize(" ".join(SENTENCES[code]), language=code, sentences=3)
    assert SENTENCES[code][0] in summary.text and SENTENCES[code][-1] not in summary.text
    assert summary.notices == []
    assert summary.concepts and not any(concept.url for concept in summary.concepts)


@pytest.mark.parametrize("chosen", ["en", *SENTENCES])
@pytest.mark.parametrize("actual", ["en", *SENTENCES])
def test_the_wrong_language_names_the_right_one(chosen, actual):
    text = " ".join(SENTENCES.get(actual, article.PARAGRAPHS))
    if chosen == actual:
        assert check([text], chosen) == []
    else:
        with pytest.raises(InputError, match=f"in {NAMES[actual]}, not {NAMES[chosen]}.*--language {actual}"):
            check([text], chosen)


@pytest.mark.parametrize("name", ELSEWHERE)
def test_further_languages_are_named(name):
    with pytest.raises(InputError, match=name):
        check([ELSEWHERE[name]])


def test_rows_too_short_to_tell_are_judged_together():
    with pytest.raises(InputError, match="--language de"):
        check(["Sehr gut.", "Nicht schlecht.", "Der Deckel klemmt.", "Ist laut und teuer."])


def test_one_foreign_document_among_many_gets_a_notice():
    (notice,) = check([*article.PARAGRAPHS, " ".join(SENTENCES["fr"][:3])])
    assert "document 6" in notice and "--language fr" in notice


@pytest.mark.parametrize(
    "texts",
    [
        ["Great battery.", "Poor screen", "Fast shipping, nice price", "Broke", "5/5 👍", "¯\\_(ツ)_/¯ ಠ_ಠ"],
        ["Oscar de la Hoya, Ludwig van der Berg, Los Angeles, El Paso, Des Moines"],
        ["x = a + b; y = i * e; z = o / v; w = α + β + γ + δ"],
        ["12 34 56", "!!!"],
        [f"{article.PARAGRAPHS[0]} A sign said 欢迎光临 and «Добро пожаловать»."],
    ],
)
def test_terse_or_odd_english_passes(texts):
    assert check(texts) == []


def test_long_text_in_no_known_language_gets_a_notice():
    (notice,) = check(["Daraja jipya limefunguliwa mjini leo asubuhi. " * 20])
    assert "--language" in notice


def test_the_command_names_the_option_and_obeys_it():
    text = " ".join(SENTENCES["de"])
    refused = run("summarize", stdin=text)
    assert refused.returncode == 1 and "--language de" in refused.stderr
    assert run("summarize", "--language", "de", "--words", 20, stdin=text).stdout.strip() in SENTENCES["de"]
