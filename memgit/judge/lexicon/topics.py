"""What is known of words before a store is read: which say little, and which mean the same."""

from collections import defaultdict
from functools import cache
from importlib.resources import files

from memgit.text.patterns import vocabulary
from memgit.text.words import STOPWORDS, stem

EMPTY = STOPWORDS | vocabulary(
    """always never ever every all both either neither other another own only even still again
    already often usually sometimes really actually much many more most less least lot lots far
    quite rather instead because since unless until whenever wherever whether though although
    however otherwise therefore thus hence up down out off over under through across between
    within without against around along among during despite like now once yes ok okay etc e g eg
    ie vs don doesn didn isn aren wasn weren won wouldn shouldn couldn haven hasn cannot dont
    anything everything something nothing anyone everyone someone nobody anywhere everywhere
    itself myself themselves ourselves thing things stuff way ways well else enough going
    decided decide decision agreed learned learnt insight realized realised turns turned
    confirmed noted reminder remember today yesterday use uses used using get gets got
    getting make makes made making need needs needed go goes went gone"""
)

FOREIGN_EMPTY = vocabulary(
    """el la los las un una unos unas de del al y o que en con por para sin se su sus es son esta
    estan ser hay lo le les mas pero como cada siempre nunca antes despues cuando si ya muy todo
    todos toda todas este esto debe hacer tener usar mejor porque sobre entre desde hasta solo
    os um uma da das dos na nas nos em com sem ao nao sao mais sempre depois quando ou pelo pela
    du des une et est sont au aux avec pour sans sur dans ne pas qui ce cette il elle nous faut
    toujours jamais avant apres chaque plus tout tous mais par etre l qu
    der die den dem ein eine einen einem einer und oder ist sind war waren mit fur ohne von zu zum
    zur im bei auf aus nicht kein keine immer nie vor nach wenn dass wir ich sich auch nur noch
    werden wird muss mussen jede jeder jedem jeden bis als wie sonst man
    di gli della delle dei che non ogni prima dopo mai senza sono nel
    het een van voor niet altijd nooit met zijn op te
    dan yang untuk dengan tidak selalu sebelum harus dari ini itu
    и в во не на с со что как по к ко из за от до для у о об а но или это при без всегда никогда
    перед после если только нужно надо все же бы чтобы"""
)

# Words that fit any subject. Two texts that share only these share no topic.
_EVERYDAY = """work good better best bad worse worst great fine nice right wrong new old first last
    next second third early late long short big small large little high low easy hard simple fast
    quick slow clear real full whole same different single one two few several important useful
    helpful possible likely able sure free ready available main general common normal proper
    time day week month year hour minute moment end start begin finish stop keep put take give
    come let set run try help want prefer avoid add change move turn show see look find know think
    feel say tell ask mean seem happen cause lead leave stay become bring hold call check save
    follow include require allow ensure handle provide create open close read write send pick choose
    fix fail break lose miss cost spend wait done improve reduce increase cut hit reach matter
    depend apply treat stick rely beat live belong sit land skip pay switch catch
    people person user team part place point case kind sort type number result reason problem issue
    approach idea plan step process task item list line side order level rule default option
    example detail project file note code data tool system version update before after ahead
    later back away twice half top bottom inside outside directly properly completely
    separate session lesson quarter cover at_least at_most fewer_than up_front
    in_advance right_away go_out"""

# Words of the trade, which turn up in most notes about software.
_SHOP_TALK = """pr git github commit branch merge push repo review test build ci deploy release
    install script command config source doc plugin agent claude skill hook bug error feature app
    api server service database function module package path folder page message comment field value
    output input state status mode model product local auto default client"""

# They make poor names: a person names a note after its things.
_VERBS_AND_QUALITIES = """add allow apply ask avoid beat become begin belong break bring build catch
    cause change check choose come compare confirm convert copy cost create cut deliver depend
    dislike drop enable ensure fail feel find finish fit fix follow give handle happen help hide hit
    hold hurt improve include increase keep know land lead leave let like limit live look lose lower
    mean miss move pay pick prefer prevent process protect provide put raise reach read reduce
    reject rely remove replace represent require return rewrite run save say see seem send set show
    sit skip solve spend split start stay stick stop store switch take tell think treat try turn
    wait want work wreck write good better best bad worse great fine nice right wrong easy hard
    fewer big high low same different several important useful possible able sure plain explicit"""

_IRREGULAR = """began:begin bit:bite bought:buy broke:break broken:break brought:bring built:build
    caught:catch chose:choose chosen:choose came:come drew:draw drawn:draw drove:drive ate:eat
    fell:fall felt:feel found:find forgot:forget forgotten:forget froze:freeze frozen:freeze
    gave:give given:give grew:grow held:hold hid:hide hidden:hide hung:hang kept:keep knew:know
    known:know led:lead left:leave lost:lose meant:mean met:meet misled:mislead paid:pay ran:run
    reran:rerun rebuilt:rebuild rewrote:rewrite rewritten:rewrite overwrote:overwrite said:say
    overwritten:overwrite saw:see seen:see sent:send shown:show slept:sleep sold:sell spent:spend
    spoke:speak stuck:stick taught:teach thought:think threw:throw thrown:throw told:tell took:take
    taken:take woke:wake wrote:write written:write children:child indices:index prs:pr apis:api
    ids:id urls:url faster:fast fastest:fast slower:slow slowest:slow shorter:short longer:long
    smaller:small larger:large bigger:big quicker:quick easier:easy harder:hard cheaper:cheap
    simpler:simple safer:safe clearer:clear earlier:early older:old newer:new higher:high"""
_BASE_FORM = dict(pair.split(":") for pair in _IRREGULAR.split())

# Two spellings of one thing, by their roots.
SPELLINGS = {
    "pull_request": "pr",
    "merg_request": "pr",
    "repositori": "repo",
    "db": "databas",
    "prod": "product",
    "configur": "config",
    "k8s": "kubernet",
    "postgresql": "postgr",
    "end_to_end": "e2e",
    "time_zone": "timezon",
    "roll_back": "rollback",
    "back_up": "backup",
    "warm_up": "warmup",
    "time_out": "timeout",
    "lock_file": "lockfil",
    "colour": "color",
    "behaviour": "behavior",
}


def root(token: str) -> str:
    """The stem of a folded token, irregular forms included."""
    return stem(_BASE_FORM.get(token, token))


def _phrase_root(phrase: str) -> str:
    return "_".join(map(root, phrase.split("_")))


@cache
def everyday() -> frozenset[str]:
    return frozenset(map(_phrase_root, _EVERYDAY.split()))


@cache
def shop_talk() -> frozenset[str]:
    return frozenset(map(root, _SHOP_TALK.split()))


@cache
def poor_names() -> frozenset[str]:
    return frozenset(map(root, _VERBS_AND_QUALITIES.split()))


@cache
def senses() -> dict[str, tuple[str, ...]]:
    """For a root, or the roots of a phrase joined by `_`, the thesaurus lines that hold it."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    text = files("memgit.judge.lexicon").joinpath("thesaurus.txt").read_text(encoding="utf-8")
    for number, line in enumerate(text.splitlines()):
        if not line.startswith("#"):
            for phrase in line.split():
                found[_phrase_root(phrase)][f"={number}"] = None
    return {phrase: tuple(lines) for phrase, lines in found.items()}


def is_phrase(roots: str) -> bool:
    """Whether roots joined by `_` are a set phrase, such as "pull request"."""
    return roots in senses()
