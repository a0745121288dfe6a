"""Everyday English words, to tell a sentence's first word from a name.

Words that are also well-known names (Slack, Stripe, Rust, Mark, March) are left out on purpose.
"""

from collections.abc import Iterable

from memgit.text.patterns import vocabulary

_FUNCTION_WORDS = vocabulary(
    """a an the and or but nor so yet of to in on at by for from with without into as than then that
    this these those it its is are was were be been do does did don doesn didn isn aren won has have
    had will would should can cannot could may might must i my we our you your he his she her they
    their there here what which who when whenever where why how if unless until while because since
    after before during once also only just not no never always now still all any each every both
    some most more less other another one new old first last next current currently previously
    however otherwise instead please about over under per via"""
)
PLAIN_VERBS = vocabulary(
    """use run keep kept set add remove fix make made check see note prefer avoid update change move
    switch replace build built ship merge open close start stop try need ask read write wrote call
    pass fail retry wait ensure remember learn lesson done found find get put take give send sent
    create delete enable disable raise lower increase reduce deploy test review verify confirm
    decide choose chose treat store work skip pin require allow resolve finish complete publish
    release install upgrade default"""
)
# A capital on one of these, or on a regular form of one, starts a sentence and names nobody.
NEVER_NAMES = _FUNCTION_WORDS | PLAIN_VERBS
# Inside a sentence, a capital on one of these may well mark a name.
_WORDS = NEVER_NAMES | vocabulary(
    """able above accept access account across act active actual address adjust admin adopt advice
    affect again against agent agree ahead aim alert almost alone along already although among
    amount analysis answer anybody anyone anything app appear apply approach approve archive area
    around arrive article assign assume attach attempt audit author automatic available average away
    back backup bad balance ban base basic batch become begin behaviour behavior behind below
    benchmark beside best better between beware beyond big billing bind block body book bound branch
    break brief bring broad broken browser budget bug bulk bump bundle busy buy cache cancel cap
    capture care carry case catch cause certain chain channel charge cheap choice claim class clean
    clear client clone cluster code cold collect column combine come command comment commit common
    company compare compile compress compute concern condition config configure conflict connect
    consider consistent constraint contact contain content context continue contract control convert
    copy correct cost count cover crash credential critical cron custom customer cut daily dashboard
    data database date day dead deadline deal debug decision declare deep defer define delay deliver
    delivery deny depend dependency describe design despite detail detect develop differ different
    difficult digest direct directory discard discuss disk display doc document double down download
    draft drop due duplicate early easy edit effect either else email emit employ empty encrypt end
    endpoint enforce engine enough enter entire entry environment error escape estimate even event
    eventual ever everybody everyone everything exact example exceed except exclude execute exist
    exit expect expensive experiment expire explain explicit export expose extend external extra
    fact failure fall fallback false far fast favor favour feature feed feedback fetch few field
    figure file fill filter final flag flaky flow flush focus folder follow forbid force forget fork
    form format former forward free freeze frequent fresh full function further future gather
    general generate given global goal going good grant great group grow guard guide half handle
    happen hard head health heartbeat heavy held help hence hide high history hit hold hook host
    hour huge idea ideal identify idle ignore image immediate impact implement import important
    improve incident include incoming index initial input insert inside inspect integrate intend
    internal introduce invalid investigate invoice issue item job join key kill know known label
    lack land large late latency later latest launch lead least leave left length let level library
    like likely limit line link list live load local lock log login long look loop lose loss lost
    low machine mail main maintain major manage manual many match maximum maybe mean meanwhile
    measure meet member memory mention message method metric migrate mind minimum minor minute miss
    mistake mode model modify monitor month morning much multiple name near necessary neither
    network nevertheless night nobody noise none normal nothing notice notify number obtain occur
    off offer often omit ongoing operate operator option order original out outage outcome output
    outside overall overnight own owner package page paid parallel parse part partial password past
    patch path pattern pause pay payload pending people perform perhaps period permanent permission
    permit person pick pipeline place plain plan point policy poll poor port possible post postpone
    prepare present preserve prevent price primary print prior priority private probably problem
    process produce product progress project promote prompt propose protect prove provide proxy
    prune public pull purpose push quality query question queue quick quiet quota quote random range
    rare rate rather raw reach ready real reason receive recent recommend record recover refactor
    refer refresh refuse region register regular reject relate reliable rely remain remind remote
    repair repeat reply repo report repository request research reserve respect respond response
    rest restore restrict result retain retire return revert revoke right risk role roll rollback
    root rotate rough round route routine row rule runner safe said same sample sandbox save say
    scale scan schedule schema scope score script search second secret section secure seem select
    separate serve server service session settle setup several share short show shut side sign
    silent similar simple simply single site size skill slow small solution solve somebody someone
    something sometimes soon sort source space specific specify speed spend split stable staff stage
    stale standard state status stay step stick storage strict strip strong stuck style subject
    submit succeed success such suggest summary supply support suppose sure swap sync system table
    tag talk target task team tell template temporary term text therefore thing think third though
    thread threshold throttle through throughout thus ticket tidy tight time timeout today together
    token tomorrow too tool top topic total touch track traffic transfer trigger trim trouble true
    truncate trust tune turn twice type typical unit unlike upcoming upload upon upstream urgent
    usage user usual valid validate value variable various vendor version very view visit volume
    want warm warn watch way weak webhook week weekend weight well whatever whereas wherever whether
    whole wide within word workaround worker workflow worse worst worth wrap written wrong year yes
    yesterday"""
)
PREFIXES = ("", "un", "re", "non", "pre", "over", "auto")
_SUFFIXES = ("", "ly", "ally", "ment", "ness", "ity", "ion", "ance", "able", "ful", "er")
_SHORTEST_ROOT = 4


def is_everyday(forms: Iterable[str]) -> bool:
    """Whether one of a word's forms is listed, or is derived from a listed word."""
    for form in forms:
        if form in _WORDS or (form.endswith("i") and form[:-1] + "y" in _WORDS):
            return True
        if len(form) > 8 and form.endswith("ation"):
            return True
        roots = {form.removeprefix(p).removesuffix(s) for p in PREFIXES for s in _SUFFIXES}
        spellings = {root + e for root in roots if len(root) >= _SHORTEST_ROOT for e in ("", "e")}
        if not _WORDS.isdisjoint(spellings):
            return True
    return False
