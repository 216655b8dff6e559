"""Which words of a sentence count when two are compared, and which mean the same."""

import re
from functools import cache, lru_cache

from mind.text.phrases import is_in, plain
from mind.text.words import terms

Terms = frozenset[str]

TOKEN = re.compile(r"1:1\b|[^\W_]+(?:['’][^\W_]+|\+\+|#)?|[^\w\s*#-]")
POSSESSIVE = re.compile(r"['’]s$")
_DERIVED = re.compile(r"(?<=\w{5})(?:ion|or|al|ment|anc)$")

# Said or left out, the fact is the same.
_EMPTY = """
    actually always approx btw comes currently definitely each every fyi generally get gets goes got
    inside into kept located must need needs note one ones per please quite really remember roughly
    should still stored than thing things usually very would
"""
# These can change a fact, but do not tell what it is about.
_VAGUE = """
    able after afternoon again ages ago ahead all already also altogether anymore april around
    august away back been before being bit both brilliant came cant come coming completely could
    current day days dear dec december details did didnt does doesnt doing done dont down due
    earlier early else end entirely even evening ever everyone everything feb february finally first
    five forever four fully getting glad go going gone good gotten great had haha happen happened
    happy hasnt havent hear heard hello here hes hi hooray however id ill instead isnt jan january
    july june keep know last late later let loads lol long longer lot love loved lunchtime make many
    month months more morning most much never new news next nice night no not notes nothing nov
    november oct october officially oh ok okay old once only other over overnight permanently phew
    properly proud put recently relief right same says seems september shes since six someone
    something soon sorry status such sure take takes taking ten thank thanks thats then theres
    theyre theyve think though three through till time today told tomorrow tonight too took totally
    turns two ugh under until update us use used uses using via want way week weekend weeks well
    went weve while whole wont woo woohoo wow yay year years yes yesterday yet
"""
# These are said of too many things to identify one.
_COMMON = """
    account amount answer application approval big board booking business buy call change check
    close company confirmation cost daily date decision document email final form full give guy home
    house issue job length letter list little main meeting message money monthly number offer office
    open operation order paper paperwork pay payment people place plan post price problem process
    project renewal reply request response result review run see send service set side sign size
    small start subscription system team usual version weekly work
"""
_COMPANY = "parents folks kid kids friend friends mate family colleague ex flatmate assistant"
# The first of each group stands for the rest.
_SYNONYMS = """
    application app, approval permission consent signoff authorisation authorization, bike bicycle,
    bin rubbish trash garbage, blood bloods bloodwork, broadband internet fibre fiber,
    car vehicle motor, child kid children, class lesson session,
    code pin passcode combination combo, contract agreement, cost price fee charge rate, dad father,
    database db, doctor gp doc, dose dosage, energy electricity, flat apartment,
    fridge refrigerator, gran grandma granny nan nana grandmother, holiday vacation,
    insurance insurer, invoice bill, laptop macbook, lease tenancy, licence license, manager boss,
    mum mom mother mam, nursery daycare creche preschool, operation op surgery, parcel package,
    password passphrase pw, physio physiotherapy physiotherapist, pill tablet meds medication,
    practice rehearsal rehearse training, quote estimate quotation, refund reimbursement rebate,
    renovation reno remodel refurb refurbishment refit, reply answer response, salary wage,
    sofa couch settee, subscription sub membership, supplier provider, television tv telly,
    under beneath below, university uni, website site
"""


@lru_cache(maxsize=65_536)
def term_of(word: str) -> str:
    """Its stem, or that of its synonym. Empty for a word that adds nothing."""
    word = POSSESSIVE.sub("", word)
    root = "" if plain(word) in _EMPTY.split() else _root(word)
    return root and _synonyms().get(root, root) + word[len(word.rstrip("+#")) :]  # C++ is not C


@lru_cache(maxsize=65_536)
def subject_term(word: str) -> str:
    """Like `term_of`, and empty for a word that names no subject."""
    word = POSSESSIVE.sub("", word)
    return "" if len(word) < 2 or plain(word) in _VAGUE.split() else term_of(word)


def terms_in(text: str) -> Terms:
    """The terms that tell what it is about."""
    return frozenset(filter(None, map(subject_term, TOKEN.findall(text))))


@cache
def common_terms() -> Terms:
    return terms_in(_COMMON)


@lru_cache(maxsize=65_536)
def is_someone(word: str) -> bool:
    """A first name, a relation or a companion."""
    word = POSSESSIVE.sub("", word).lower()
    return is_in("first_name", word) or is_in("relation", word) or word in _COMPANY.split()


def _root(word: str) -> str:
    """The same for inspector and inspection, and for renewal and renewed."""
    return _DERIVED.sub("", min(terms(word), default=""))


@cache
def _synonyms() -> dict[str, str]:
    groups = [[_root(word) for word in group.split()] for group in _SYNONYMS.split(",")]
    return {term: group[0] for group in groups for term in group}
