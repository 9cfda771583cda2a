"""English word classes and verb forms. Every function takes a lower-case word."""

from functools import lru_cache
from types import ModuleType


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


POSSESSIVES = words("my your his her its our their whose")
DETERMINERS = POSSESSIVES | words("a an the every each some any no another these those several both all this")
NUMBERS = words(
    "one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty "
    "hundred thousand many few"
)
PREPOSITIONS = words(
    "about above across against along among around at behind "
    "below beside between beyond by despite during for "
    "from in inside into like near of off on onto out outside over past per through throughout to toward "
    "towards under up upon via with within without down"
)
PARTICLES = words("up down out off back away home over together apart again aside there here ahead shut")
ADVERBS = words(
    "also always never still just now then often already soon even only almost once first later sometimes "
    "again not both all each somehow twice ever seldom afterwards afterward instead too"
)
COORDINATORS = words("and but or yet then")
# These always open a clause. The next ones may also be prepositions or adverbs.
SUBORDINATORS = words("because when whenever while although though if unless whether where how why what whom")
LOOSE_LINKS = words("that so as after before until since once than till")
RELATIVES = words("who which that")
SINGULAR_SUBJECTS = words(
    "he she it this nobody everyone everybody someone somebody anyone nothing everything something there "
    "neither"
)
PLURAL_SUBJECTS = words("i we you they")
OBJECTS = words(
    "me us you him her it them herself himself themselves itself "
    "everything everyone nothing something anything"
)
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | PARTICLES
    | ADVERBS
    | COORDINATORS
    | SUBORDINATORS
    | LOOSE_LINKS
    | RELATIVES
    | SINGULAR_SUBJECTS
    | PLURAL_SUBJECTS
    | OBJECTS
)

# The auxiliaries that are always finite, each with its past.
AUXILIARIES = {
    "is": "was", "am": "was", "are": "were", "has": "had", "does": "did", "can": "could", "will": "would",
    "isn't": "wasn't", "aren't": "weren't", "hasn't": "hadn't", "haven't": "hadn't", "doesn't": "didn't",
    "don't": "didn't", "can't": "couldn't", "cannot": "couldn't", "won't": "wouldn't", "must": "had to",
}  # fmt: skip
PAST_AUXILIARIES = words(
    "was were had did could would should might wasn't weren't hadn't didn't couldn't wouldn't shouldn't"
)
# A clause may follow these without "that".
REPORTING = words(
    "say learn find realise realize think know discover admit hear decide notice insist swear believe fear "
    "hope worry suspect feel announce confirm reveal claim promise agree mean explain tell wish"
)
# Also nouns, but far more often verbs.
MOSTLY_VERBS = REPORTING | words(
    "go take make get give keep come leave lose win buy pay "
    "run sit stay start stop try cry laugh smile sleep "
    "wait die fail pass quit move turn fall break look want need love hate like help call ask offer put let "
    "hold meet miss feel work live play walk drive spend cost save send show stand talk use visit return "
    "refuse shake cheer faint panic apologise apologize resign cancel arrive freeze collapse"
)
WOMEN = words(
    "mother mum mom sister daughter wife girlfriend aunt niece grandmother grandma granddaughter woman girl "
    "lady widow landlady mother-in-law sister-in-law fiancée stepmother actress waitress"
)
MEN = words(
    "father dad brother son husband boyfriend uncle nephew grandfather grandpa grandson man boy widower "
    "father-in-law brother-in-law fiancé stepfather chairman waiter"
)
_IRREGULAR = """
    beat:beat become:became begin:began,begun bite:bit,bitten blow:blew,blown break:broke,broken
    bring:brought build:built burn:burnt burst:burst buy:bought catch:caught choose:chose,chosen come:came
    cut:cut deal:dealt dig:dug do:did draw:drew,drawn dream:dreamt drink:drank drive:drove,driven
    eat:ate,eaten fall:fell,fallen feed:fed feel:felt fight:fought find:found flee:fled fly:flew,flown
    forget:forgot,forgotten forgive:forgave,forgiven freeze:froze,frozen get:got,gotten give:gave,given
    go:went,gone grow:grew,grown hang:hung have:had hear:heard hide:hid,hidden hit:hit hold:held hurt:hurt
    keep:kept know:knew,known lay:laid lead:led learn:learnt leave:left lend:lent let:let light:lit
    lose:lost make:made meet:met pay:paid put:put quit:quit read:read rebuild:rebuilt repay:repaid
    ride:rode,ridden ring:rang,rung rise:rose,risen run:ran say:said see:saw,seen seek:sought sell:sold
    send:sent set:set sew:sewed,sewn shake:shook,shaken shoot:shot shut:shut sing:sang,sung sink:sank,sunk
    sit:sat sleep:slept sow:sowed,sown speak:spoke,spoken spend:spent spill:spilt spin:spun split:split
    stand:stood steal:stole,stolen stick:stuck sting:stung strike:struck swear:swore,sworn sweep:swept
    swim:swam,swum take:took,taken teach:taught tear:tore,torn tell:told think:thought throw:threw,thrown
    undergo:underwent,undergone wake:woke,woken wear:wore,worn win:won withdraw:withdrew,withdrawn
    write:wrote,written
"""
# Each verb's past, then its participle if that differs. These need no dictionary, which is slow to load.
IRREGULAR_VERBS = {entry.split(":")[0]: entry.split(":")[1].split(",") for entry in _IRREGULAR.split()}
_PASTS = {
    "lie": "lay",
    "babysit": "babysat",
    "fit": "fitted",
    "knit": "knitted",
    "text": "texted",
    "found": "founded",
    "wind": "wound",
}
_IRREGULAR_PLURALS = words("people children men women feet teeth police mice geese sheep staff")
_SINGULARS_IN_S = words("series species lens gas canvas diabetes maths")


@lru_cache(maxsize=50_000)
def classes(word: str) -> dict[str, tuple[str, ...]]:
    """The word's lemmas by part of speech; empty for a word that the dictionary lacks."""
    return dict(_dictionary().lemmas(word))


@lru_cache(maxsize=50_000)
def present_lemma(word: str) -> str | None:
    """The verb of which `word` could be the form in -s."""
    if not word.endswith("s") or "'" in word:
        return None
    return next((lemma for lemma in classes(word).get("VERB", ()) if lemma != word), None)


def guess_lemma(word: str) -> str:
    """For a verb in -s that the dictionary may lack."""
    if lemma := present_lemma(word):
        return lemma
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes", "zzes", "oes")) else word[:-1]


@lru_cache(maxsize=50_000)
def past_of(lemma: str, following: str = "") -> str:
    if lemma == "lie" and following in ("to", "about"):
        return "lied"
    if lemma in _PASTS:
        return _PASTS[lemma]
    if forms := _dictionary().past_forms(lemma):
        return str(forms[0])
    if lemma.endswith("y") and lemma[-2:-1] not in "aeiou":
        return lemma[:-1] + "ied"
    return lemma + ("d" if lemma.endswith("e") else "ed")


@lru_cache(maxsize=50_000)
def is_past(word: str) -> bool:
    forms = map(_dictionary().past_forms, classes(word).get("VERB", ()))
    return any(word in each for each in forms) or (not classes(word) and word.endswith("ed"))


def is_base_verb(word: str) -> bool:
    return word in classes(word).get("VERB", ()) and word not in FUNCTION_WORDS - {"like"}


def is_only_verb(word: str) -> bool:
    return set(classes(word)) == {"VERB"}


def is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.endswith("ly") and set(classes(word)) == {"ADV"})


def is_plural(word: str) -> bool:
    if word in _IRREGULAR_PLURALS:
        return True
    if word in _SINGULARS_IN_S or not word.endswith("s"):
        return False
    if word.endswith(("ss", "us", "is", "'s", "’s", "news", "ics")):
        return False
    return not classes(word) or any(lemma != word for lemma in classes(word).get("NOUN", ()))


def _dictionary() -> ModuleType:
    # It is slow to load, and many commands never need it.
    from loom_pipeline.languages.en import dictionary

    return dictionary
