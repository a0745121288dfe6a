"""The wording around a cue that changes what it means: headings, idioms, hedges and tense."""

from memgit.judge.lexicon.notation import cue
from memgit.text.patterns import Lazy

_IT = r"(?:it|that|this|them)(?=[.,;!]|$|_for|_instead|_until|_without)"
# "It is unclear whether" and "that settles the matter" point at nothing before them.
_NO_REFERENT = (
    r"(?:'s|_is|_was)_(?:\w+_){1,5}(?:that|whether|how|if)_|_(?:settles|answers)_\w+\W+\w"
)
_CANT = r"can(?:'t|not)_(?:\w+ly_|even_|quite_)?"

# What a heading, a lead-in or a label before a colon says of the text under it.
LABELS: dict[str, Lazy] = {
    "aside": cue(
        r"""brainstorm\w* ideas? scratch\w* musings? abandoned rejected discarded alternatives?
        options? considered explor\w+ dead_ends? parking_lot answered resolved_questions""",
        "头脑风暴 想法 备选 アイデア ブレスト 却下",
    ),
    "question": cue(
        r"questions? unknowns? unresolved undecided tbd ^open$ ^q$",
        "疑问 待定 未决 未解决 待确认 疑問 未解決 未定",
    ),
    "constraint": cue(
        r"""constraints? requirements? rules? limits? limitations? restrictions? guardrails?
        invariants? non-?negotiables? musts? must-haves? boundaries policy deadlines?""",
        "约束 約束 限制 要求 规则 制約 要件 ルール 制限",
    ),
    "decision": cue(
        r"decisions? decided agreed agreements? verdict resolution conclusions? chosen ^final$",
        "决定 决策 決定 決策 结论 結論 方針",
    ),
    "priority": cue(
        r"priorit(?:y|ies) next_(?:steps?|up) ^next$ to-?dos? action_items? follow-?ups?",
        "优先 優先 下一步 待办 次のステップ",
    ),
    "risk": cue(r"risks? concerns? blockers?", "风险 風險 リスク 懸念"),
    "outcome": cue(
        r"outcomes? results? validated findings? lessons? learn(?:ed|ings?) current_state",
        "结果 成果 結果",
    ),
}

LABEL_FILLER = cue(
    r"""key open active known hard main made taken new important final today's session technical
    remaining outstanding \d+""",
    "关键 主要 重要 事项 事項 问题 条件 今日 本次",
)

# Figures of speech that borrow a cue's words. They are blanked before cues are looked for.
IDIOM = cue(
    rf"""must_(?:have_(?:been|\w+ed|made|done|gone|got\w*|taken|left|forgotten|read|run|spent|seen|hit)|'ve)
    must've must_(?:say|admit|confess) must_be_(?:something|the_\w+th|getting|a_(?:bug|typo))
    {_CANT}(?:believe|remember|recall|think|repro\w*|seem|complain|imagine|hurt|blame|figure)
    {_CANT}(?:work_out|make_(?:it|sense)|be_bothered|face|tell_from)
    (?:^|(?<=\bi_)|(?<=still_)|(?<=but_)){_CANT}(?:(?:tell|say)(?!_wh|_if|_yet)|wait|help|find|see|explain|get|stand)
    have_to_(?:say|admit|confess|laugh) ha(?:s|ve)_to_do_with
    got_to_(?:the(?!_bottom)|see|it|a|know|talk|\d+)
    (?:dropped|came)_(?:by|in|round)
    never_mind as_always
    mov(?:ed|ing)_on_to
    always_(?:fun|nice|good|a|the|been|seems?|forget|feels?|takes?)
    never_(?:seen|heard|been|got(?!_to_the_bottom)|knew|did|had|saw|thought|came|went|found|used|ran|a)
    (?:don't|do_not)_(?:think|remember|recall|see|worry|really|love|like|mind|care|ask_me|get_me)
    no_(?:luck|news|idea(?!_yet|_wh|_if|_how)|surprises?|progress|blockers|issues|problems?|harm|big)
    no_(?:\w+_)?(?:changes?|updates?|action|errors?|failures?|alerts?|incidents?)(?=[.,;]|$|_today)
    without_(?:settling|deciding|agreeing) like_it_or_not
    whether_(?:we|you|they)_like
    (?:went|go|going)_for_(?:a_(?:walk|run|coffee|drink)|lunch|coffee|dinner)
    decided_to_(?:call_it|take_a_(?:break|look|walk)|grab|have_(?:a|lunch)|look|poke|read|check)
    agreed_(?:that_)?(?:it|this|that)_(?:was|looks?|is) settled_(?:down|in)
    at_least_(?:it|the|i|we) nothing_(?:\w+_)?(?:was_)?decided""",
    "能不能 说不准 最多的 不能复现 不能说 不得不说 再現できない できないか",
)
# Thinking aloud: whatever follows is not yet a rule or a choice.
HEDGE = cue(
    r"""maybe perhaps what_if might wonder(?:ed|ing)? (?:we|i|one)_could could_(?:also|try)
    toyed tempted tempting brainstorm\w* floated suggested proposed considering(?!_th) considered
    thinking_(?:about|of) thought_about leaning(?!_on)
    (?<!no_)ideas?
    (?:toss|kick|bounc)\w+_around hypothetically in_theory someday
    if_we_(?:went|chose|picked|decided|were|had|ever) would_(?:have|need|require|mean|be)""",
    "也许 或许 可以考虑 考虑过 要是 想法 说不定 かもしれ かも 案として アイデア どうだろう",
)
# Narration is told in the past. Rules and standing choices are in the present or the future.
PAST = cue(
    r"""(?<!is_)(?<!are_)(?<!be_)(?<!get_)(?<!gets_)\w{2,}[^e\W]ed was were had did didn't
    wasn't couldn't went came took got made ran spent found saw wrote sent gave sat left felt
    thought brought kept built ^put ^read rewrote said told drew spoke lost became began broke
    bought fell forgot grew heard knew led meant met paid rang stood threw hung drove slept""",
    "了 [たっ]た[。、] [しいれめ]た[。、] んだ[。、]",
)
# In a sentence about the present, these often mark a rule that no other cue announces.
SWEEPING = cue(
    r"not no \w+n't every\w* any\w* all each nothing none nobody ever \W?\d[\w.,]* keeps? kept"
)
# Options are being weighed, so what is said next of the present or the future may be the choice.
WEIGHS = cue(
    r"""options alternatives debat\w+ discuss\w+ weigh\w+ argu\w+ compar\w+ back_and_forth versus vs
    pros_and_cons trade-?offs? talked_(?:it_|\w+_\w+_)?(?:over|through) choice_(?:was|between)
    tried considered looked_at evaluated tested offered (?:thought|spoke|talked)_about""",
    "讨论 比较 试了 想过 話し合 検討 試し",
)
# Said after a question, it leaves the question open.
PUTS_OFF = cue(
    r"""ask\w* think_(?:about|it) find_out look_into check park\w* later tomorrow next_\w+ yet
    not_sure no_idea dunno know nobody no_one unanswered""",
    "宿題 持ち帰 確認 再说 再问 回头 没人",
)
# The sentence leans on the one before it for its subject.
LEANS_BACK = cue(
    rf"""^(?:(?:so|and|but|ok|okay|yes|anyway),?_)?(?:it|that|they|those|these)(?!{_NO_REFERENT})
    ^(?:so_)?this_(?:is|was|has|must|means|can\w*|needs?|stays|will) the_(?:former|latter)
    the_(?:first|second|third|last|other|cheaper|simpler)_(?:one|option) option_[a-d1-4]
    (?:with|for|on|to|against|do|doing|use|keep|keeping|chose|picked)_{_IT}
    (?:change|touch|exceed|move|raise|drop|break)_{_IT}""",
    "^[这那它] 前者 后者 後者 ^[そこ]れ",
)
# The sentence is a condition on the one before it.
QUALIFIES = cue(
    r"^(?:unless|except|but_only|but_not|only_if|provided|otherwise(?!,?_an?_)|the_(?:only_|one_)?exception)",
    "^(?:除非|前提是|否则|ただし)",
)
# A heading or lead-in that turns the items under it into their opposite, or makes them depend.
EXCLUDES = cue(
    r"""not never no don'ts? can't cannot won't mustn't shouldn't avoid forbidden prohibited banned
    out_of_scope non-goals? ruled_out ^if ^unless ^when""",
    "禁止 不要 不得 不能 不做 如果 やらない",
)
