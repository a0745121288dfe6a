"""The closed word lists that `relate` leans on."""

from memgit.text.patterns import vocabulary

_STATES = {
    "open": "open opened pending filed wip unbuilt unmerged unresolved draft planned proposed todo "
    "待办 进行中 未完成 待定",
    "done": "merged done shipped built complete completed finished resolved fixed released landed "
    "closed cleared crossed achieved reached approved 已完成 完成 已解决 已修复 已合并 已上线",
    "dropped": "cancelled canceled abandoned rejected missed reverted dropped 已取消",
    "on": "enabled active true yes available allowed supported working healthy passing passes "
    "green stable unblocked 启用 开启 正常 可用",
    "off": "disabled inactive false unavailable forbidden unsupported deprecated paused retired "
    "禁用 关闭 停用 不可用",
    "failing": "failing fails broken blocked stuck stalled down degraded flaky red 失败 故障",
}
STATE_OF = {word: state for state, words in _STATES.items() for word in words.split()}


def _members(families: str) -> dict[str, tuple[int, str]]:
    """Each word's family and member. A bar parts families, and `=` joins words for one member."""
    return {
        word: (family, member.partition("=")[0])
        for family, members in enumerate(families.split("|"))
        for member in members.split()
        for word in member.split("=")
    }


# Two texts that name different members of one family speak of different things.
SCOPE_OF = _members(
    """staging=stage production=prod development=dev qa uat sandbox canary preview local
    生产=线上=正式 测试 预发 开发 本地
    | frontend backend 前端 后端 | client server | ios android | linux macos=mac windows
    | mobile desktop | primary secondary replica standby | read=reads write=writes
    | upload=uploads download=downloads | input output | inbound outbound | internal external
    | minimum=min maximum=max 最小 最大 | free paid enterprise
    | weekday=weekdays weekend=weekends"""
)
# Choices that shut each other out.
RIVAL_OF = _members(
    """tabs spaces | npm pnpm yarn bun | pip poetry uv conda | postgres mysql sqlite mongodb
    | squash rebase | utc local | monday tuesday wednesday thursday friday saturday sunday
    | morning afternoon evening=night | hourly daily=nightly weekly monthly quarterly yearly
    | short=brief=concise=terse long=detailed=verbose | small large=big | dark light
    | formal casual=informal | enable disable | allow forbid | public private | manual automatic
    | mandatory=required optional | ascending descending | include exclude | ios android
    | english thai spanish german french chinese japanese | main=master develop"""
)
CHOOSING = vocabulary("use uses prefer prefers default defaults chose")

# Other ways to write a bound or a unit.
SYNONYMS = {
    "below": "under",
    "above": "over",
    "chars": "characters",
    "secs": "seconds",
    "mins": "minutes",
    "hrs": "hours",
}

NEGATIONS = vocabulary("not no never cannot without avoid neither nor 不 没 别 勿 禁止 无法 未")

# Words that say that something changed, and nothing about what.
CHANGE_WORDS = vocabulary(
    """now currently current still already longer anymore instead today again new newly updated
    changed raised lowered increased reduced bumped moved switched upgraded migrated renamed
    现在 目前 已经 已"""
)

# A number after one of these names a thing. It does not measure one.
NUMBERED = vocabulary(
    """http status code error exit step phase stage line row item rule case option runner worker
    server host shard tenant room slot run batch sprint week day chapter"""
)

# A label that sorts entries into kinds, and so names no subject.
SORTING_LABELS = vocabulary(
    """note notes nb important tip warning caution gotcha caveat todo fact rule decision decided
    update correction insight idea finding observation fix bug issue problem why reason result
    summary example context preference constraint question action see source impact
    注意 备注 提示 规则 决定 更新 问题 结论 待办"""
)

COPULAS = vocabulary("is are was were equals 是 为 改为 改成")
# A subject takes one object of these at a time, and many of the next.
VERBS = vocabulary(
    """uses use runs run lives live works listens points defaults expires costs takes starts ends
    opens closes happens goes deploys ships reports leads owns manages maintains plays speaks
    prefers prefer born lasts stays sits stands holds targets belongs meets died moved switched
    changed became 使用 住在 位于 运行在 部署在 负责 改用"""
)
VERBS_OF_MANY = vocabulary(
    """has have had needs need requires require supports support likes like loves hates dislikes
    enjoys wants includes include contains accepts allows provides offers handles depends knows
    lacks blocks breaks fails calls sends returns reads writes covers checks exposes
    can cannot must should
    may will does do did
    有 喜欢 支持 需要 包含 包括 可以 必须"""
)

# A project has one default branch but many "Known bug"s, and only the key tells which kind it is.
ONE_OF = vocabulary(
    """address backend branch bucket channel cluster command database db directory domain editor
    endpoint engine environment folder format formatter frequency framework host hostname language
    lead level licence license linter locale location maintainer manager mode model on-call owner
    path plan platform provider region registry runner runtime schedule server shell strategy
    target theme tier timezone tool url version zone"""
)
# Alone, "Command:" or "Server:" is a field of whatever the line is about.
CLEAR_ALONE = vocabulary(
    "database db editor formatter framework licence license linter on-call region runtime timezone"
)
THE_ONE = vocabulary("active current default main preferred primary")
ONE_OF_UNSPACED = ("数据库", "分支", "模型", "地址", "版本", "负责人", "时区", "框架", "环境")
ONE_OF_MANY = vocabulary("new another other extra added watched tracked blocked known supported")

TELLING_SMALL_WORDS = vocabulary("from to or if was were may might must should can will")
