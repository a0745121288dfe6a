"""The wording that gives away what a sentence of a working note is doing.

Patterns are matched against folded text. `CUES` maps a kind to its clear and likely wordings,
and for rules and choices also the possible ones, in that order.
"""

from memgit.judge.lexicon.notation import Cue, cue

_OPENS = r"(?:^|(?<=[:;,—-]_))(?:(?:so|and|but|also|please|just|then)_)?"
_WE = r"(?:we|i|team|everyone)"
_WILL = r"(?:'ll|_will|'re_going_to|_are_going_to|'m_going_to|'re_gonna)"
_ARE = r"(?:'re|_are|'m|_am|'ve|_have)"
_WH = r"(?:whether|wh(?:at|o|ich|en|ere|y)|how|if)"
_NOT = r"(?:not|never|cannot|\w+n't|nobody|no_one|no)"
_BOUND = r"(?:\w+er_than|(?:more|less)_than|above|below|over|under|beyond|past|within)"
_SOME = r"[^.;]{0,60}"

CUES: dict[str, tuple[Cue, ...]] = {
    "constraint": (
        cue(
            rf"""must mustn't shall
            can(?:'t|not)(?!_(?:tell|say)_(?:if|wh|yet)|_decide|_agree)
            can_not
            may_not may_only can_only can_never
            (?<!\bi_)(?:has|have|'s_got|'ve_got|got)_to(?!_the_) (?:is|are)_(?:not|never)_to
            (?:should|ought|may|will|can|to)_(?:never|always) should_not shouldn't should_only
            (?:not|n't|never|only)_(?:\w+_)?(?:allowed|permitted|acceptable|an_option|negotiable)
            (?:is|are)n't_(?:allowed|permitted|acceptable|an_option|negotiable) forbid(?:s|den)?
            prohibit(?:s|ed)? disallow(?:s|ed)? banned bans barred illegal off[-_]limits
            off_the_table out_of_the_question out_of_bounds no-go out_of_scope non-?negotiable
            mandat(?:ory|es|ed) compulsory obliged obligated requires (?:is|are|be)_required
            required_(?:to|by|for|before|on) insists no_exceptions under_no_circumstances
            under_no_condition absolutely_no (?:not|n't)_ok(?:ay)?_to locked_into
            on_no_account at_all_times at_most no_(?:more|later|less|fewer|longer|earlier)_than
            hard_(?:limit|cap|rule|stop|ceiling|deadline|requirement|constraint|line|no|date)
            (?:is|are|us|remains?|stays?)_(?:\w+_)?(?:capped|limited|restricted|frozen|embargoed)
            (?:cap(?:s|ped)|limit(?:s|ed)|restrict(?:s|ed))_(?:[\w'-]+_){{0,4}}(?:at|to)_\W?\d[\w,.]*
            (?:limit|cap|ceiling|maximum|minimum|quota)_of_\W?\d[\w,.]* obliges? forbade
            insisted_(?:that|on) against_the_(?:rules|law|policy|terms|contract|licen[cs]e|lease)
            (?:not|\w+n't)_(?:supposed|meant|licensed|authori[sz]ed|insured)_to (?:are|is)_unable_to
            (?:won't|will_not|nothing)_(?:\w+_){{0,3}}(?:\w+er|more|less)_than no_way_(?:we|to)
            (?:should|needs?_to)_(?:be_|stay_)?(?:kept_)?{_BOUND} ^(?:all|whatever)_{_SOME}needs?_to
            only_(?:lets|licensed|insured|rated|cleared) (?:strict|absolute)_\w+_(?:of|is|we)
            budget_of_\W?\d[\w,.]*
            (?:not|never|nothing)_{_SOME}exceeds? (?:stay|remain|fit)s?_(?:under|below|within)
            {_OPENS}(?:never|always|do_not|don't|dont)_(?!yet|have|know)\w+
            {_OPENS}keep_{_SOME}(?:under|below)
            (?:nobody|no_one|no-one|nothing)_(?!\w+ed_|wants|likes|knows){_SOME}(?:until|unless|without|may|is_to|except)
            (?:nobody|no_one|no-one|nothing)_(?:can|should|is_allowed)
            ^no_{_SOME}(?:until|unless|without|allowed|ever|may|can|should)
            ^only_{_SOME}(?:may|can) (?:we|you)_(?:never|always)_(?!\w+ed_)\w+
            (?:deadline|budget|limit|cap|ceiling|quota|maximum|minimum|rule)_(?:is|stays|remains)
            needs?_to_(?:stay|remain|keep) by_law legally contractually
            won't_(?:allow|accept|permit|let|approve|sign|tolerate) due_(?:by|before)
            only_(?:accepts|allows|permits|supports) (?:accepts|allows|permits|supports)_only
            (?:is|are)_(?:never|only_ever) never_(?:leaves?|touch(?:es)?|go(?:es)?|gets?)
            not_(?:be_)?(?:allowed|permitted)
            (?:a|the)_(?:strict|firm)_(?:rule|limit|cap|date|no|\w+ment) stipulat\w+
            (?:ground|house)_rule immutable (?:an?|the|one)_condition_(?:of|is|that)
            legal_(?:maximum|minimum|limit|requirement) (?:is|are)_(?:a_)?prerequisite
            (?:is|'s)_(?:essential|vital|imperative|critical|crucial)_(?:that|to)
            (?:would|agreed)_never are_to_be vetoed (?:not|n't)_up_for_(?:debate|discussion)
            bound_(?:by|to) needs?_to_fit (?:is|are)_(?:set_in_stone|immovable)
            may_{_SOME}only
            (?:contract|policy|licen[cs]e|law|regulator|agreement|regulation)s?_(?:says?|states?)
            won't_(?:go_(?:above|over|beyond|below)|budge|pay) no_budget (?<=,_)ever(?=[.!]|$)
            ^no_\w+s_(?:on|in|during|after|before|between|from|over|outside)_(?!the_(?:logs?|run))\w+
            ^(?:any|every)\w*_{_SOME}needs do(?:es)?(?:n't|_not)_(?:allow|permit|let)""",
            """必须 必須 不得(?!不) 不能 不可以 不可(?![能用靠避]) 不允许 不允許 不准(?![确备]) 不许
            禁止 严禁 嚴禁 务必 務必 只能 只允许 仅限 一律 (?<!要)不要 不超过 不得不 绝不 切勿 请勿
            上限[是为:] 硬性
            限[重额速时量] 红线 一定要 千万别 最迟 最晚 なければ(?:なら|なり|いけ) なくてはい
            なくてはな [てで]は(?:いけ|なら|なり|だめ|ダメ) ないといけ ないこと(?![をがもはにで])
            必ず 厳禁 厳守 決まり[だで] 都得
            できない できません 使えない 使えません 許され 認められ(?:ない|ていない) 必要がある
            必要があり べからず 絶対に""",
        ),
        cue(
            rf"""needs?_to needs?_(?:a|an|\w+'s|two|\d+) require requirements? constraints? capped
            (?:a|the|\w+ly)_cap caps_(?:us|at|it) ceiling quota deadline cut-?off limits? limited_to
            restrict\w+ max maximum minimum at_least up_to_\d+
            only_(?:accepts?|supports?|allows?|works?|runs?)
            only_(?:takes?|has|have|gets?|gives?|if|when|after|from|during|between)
            (?:accepts|supports|allows|permits|takes)_only (?:allows|permits|gives)_(?:us_)?\d+
            (?:rejects|refuses|blocks|drops|truncates)_(?:any\w*|every\w*|all)
            (?:won't|will_not|do(?:es)?n't|do(?:es)?_not)_(?:accept|support|work|run|take|go)
            (?:stuck|pinned|tied|bound)_(?:on|with|to|at|by) locked_to freeze embargo
            rules?_out fixed_(?:window|date|budget|price) rejects
            (?:legal|compliance|security|contract|policy|licen[cs]e|law)_(?:says|said|wants|told)
            ruled_that expects?_\w+_to needs?_\w+_\w+_(?:\w+_)?before
            (?:does|do)(?:n't|_not)_want_any\w* breach\w* violat\w+ offen[cs]e we_have_until
            ^nothing_\w+s no_extensions?
            (?:\w+er|more|less)_than_\W?\d[\w.,]* expects?_(?:every|all|each) demands
            gdpr hipaa pci sla nda full_stop whatever_(?:we_do|happens) no_matter_(?:what|how)
            regardless enforces promised guaranteed?
            (?:was|is|were)_(?:very_)?(?:clear|firm|adamant|explicit) read-only
            (?:gets?|are|is)_(?:rejected|refused|blocked) we_can(?=_use|_afford|_spend|_go)
            (?:date|price|scope|size)_{_SOME}is_fixed not_an?_\w+_(?:more|later) only(?=[,;.!]|$)
            remind(?:er_from|ed_us) no_way
            (?:is|are)_(?:a_)?(?:must|blocker|deal-?breaker|condition) not_(?:before|until|without)
            {_OPENS}(?:avoid|make_sure|ensure|remember)_\w+ (?:^|(?<=:_))no_\w+
            ^only ^every_{_SOME}(?:needs|gets|goes) (?:any|every)thing_{_SOME}(?:needs|gets|goes)
            never_(?!\w+ed_)\w+ due_(?:by|on) expires""",
            """上限 下限 最多 至少 以内 以下 限制 要求 规定 規定 截止 期限 预算 合规 只支持
            不支持 只有 无法 才能 不应 需要 不行 避免 最大 最小 ^.{0,8}不[发做开用改动传存]
            [さかせらわ]ない。 制約 制限 予算 (?<!る)までに まで[しだで] しか のみ 要件 規約
            不可 締め?切 すること べき""",
        ),
        cue(
            r"""should only never always until unless without budget rules? policy contract legal
            compliance licen[cs]e needs? (?:under|below|within|over|above)_\W?\d+\w* won't
            sign-?off approval stays? per_(?:second|minute|hour|day|month)""",
            "应该 应当 ^别 只 仅 注意 必要 だけ ルール",
        ),
    ),
    "decision": (
        cue(
            rf"""decided (?:the|our|final|team)_(?:decision|call|verdict|choice|pick)_(?:is|was)
            (?:outcome|upshot|conclusion|decision|verdict)_(?:is|was)_(?:that|to)
            (?:has|have|'ve)_gone_for (?:vote|choice|decision|nod)_went_to
            okayed ok'd (?:gave|given|got)_(?:\w+_)?the_(?:go-ahead|green_light|nod) henceforth
            made_up_(?:my|our|\w+)_minds? locked_(?:it|that)_in final_answer
            the_winner_was (?:nobody|no_one)_objected
            concluded_that
            (?:we|i|board|committee|team|client|user)_(?:approved|selected|committed(?=:))
            (?:in_the_end|ultimately),?_(?:we|i) c[ao]me_a?round_to
            so,?_we{_WILL}(?!_see|_have|_need|_know)
            (?:went|going|go|goes|gone)_with (?:went|going|go)_for chose chosen choosing
            opted(?!_in|_out) opting elected_to picked(?!_up|_at|_through|_\d)
            settl(?:ed?|ing)_(?:on|for|that|it) settles_(?:it|the|that) (?:is|'s)_settled landed_on
            agreed(?!_that_it) st[iu]ck(?:ing)?_(?:with|to)(?<!re_stuck_with)(?<!is_stuck_with)
            staying_(?:on|with) standardi[sz](?:e|ed|ing)_on adopt(?:ed|ing) committed_to
            committing_to locked_in green-?lit ruled_out voted it_is(?=[.,;!]|$)
            from_(?:now|here|today|this_point)_on
            going_forward in_favou?r_of made_the_(?:final_)?call
            signed_off ^approved
            (?:won|wins)(?=[.,;:!]|_out|_over|_because|_on|_for)
            {_WE}{_WILL}_(?:\w+_)?(?:use|keep|stay|stick|switch|move|adopt|drop|store|ship|host)
            {_WE}{_ARE}_(?:now_|not_)?(?:keeping|switching|moving|dropping|replacing|going_back)
            (?:switch(?:ed|ing)|migrating|moving|revert(?:ed|ing))_{_SOME}from_{_SOME}to
            (?:switch(?:ed|ing)|revert(?:ed|ing))_(?:over_|back_)?to
            made_(?:the|a|our)_(?:decision|choice) (?:decision|call|choice)_(?:made|taken)
            we_concluded go(?:ing)?_ahead_with we_accepted
            (?:so|and)_that(?:'s|_is)_(?:the_(?:one|plan|way)|our|what_(?:we|i))
            change_of_plans? changed_our_minds? ^reversing
            the_winner_is came_down_(?:on|in_favou?r)
            resolved_(?:to|that) consensus_(?:is|was) that(?:'s|_is)_(?:final|what_we)
            end_of_(?:discussion|story|debate) (?<=,_)(?:done|period|final)(?=[.!]|$)
            (?:motion|proposal)_{_SOME}(?:carried|passed|approved|accepted) unanimous(?:ly)?
            (?:contract|job|work|tender)_(?:was_awarded|goes|went)_to with_effect_from
            \w+'s_(?:call|choice|decision|pick)(?=:)
            ended_up_(?:using|with|going|on)
            {_WE}_(?:dropped|swapped|replaced|ditched|scrapped)_{_SOME}(?:for|with)
            we_(?:changed|moved|switched)_{_SOME}to (?:the|new)_plan_is
            (?:is|as)_the_way_(?:to_go|forward) let's_(?:go|use|keep|stick)""",
            """决定 決定 选用 選用 选择了 选了 选定 采用 採用 敲定 拍板 定为 定在 定了 定下
            确定[用使为采] 商定 改用 改到 改为 改成 换成 改回 最终[用选方] 一致同意 就用 统一[用使]
            结论是 沿用 大家同意 选的是 就定 统一(?!管理) で落ち着 で[行い]こう こととし こととす
            还是用
            那就 ことにし ことにす ことにな にした にしました に決め(?!かね) と決め を選んだ を選び
            を選択 選定 (?<!ん)で[行い]く (?<!ん)で[行い]きま 方針 合意 に切り替え に変更 に統一
            に戻す 一本化 に決ま(?:った|り) で決ま(?:った|り) で一致 ことに。 都赞成 改在""",
        ),
        cue(
            rf"""we{_WILL}(?!_see) we_won't
            {_WE}{_ARE}_(?:now_|not_)?(?:using|doing|going|taking)
            {_WE}(?:'re|_are|'m|_am)_(?:not_|now_)?(?!wait|look|see|think|hop|try|gett|still|runn|all)\w+ing
            (?:it's|is|are)_going_to now_(?:uses?|goes|go|runs?|lives?) the_answer ^so: ^so_it's
            we_(?:booked|hired|bought|ordered|signed|took_the)
            decision decide choice picking agreement(?!_(?:with|says)) official
            (?:go|went|going)_ahead new_default (?:user|client|they)_(?:wants?|prefers?|asked_for)
            consensus verdict conclusion concluded resolved_to approved selected signed_off
            ended_up in_the_end after_all instead(?!_of_(?:lunch|\w+ing_i)) rather_than
            (?:the|in)_place_of bottom_line (?:starting|as_of|from)_next_\w+
            replac(?:e|es|ed|ing)
            (?:dropp|scrapp|ditch|abandon|postpon|deferr|retir|kill)(?:ed|ing) shelved
            switch(?:ed)?
            (?:is|are)_(?:now(?!_\w+ing|_green|_red|_fine|_back)|out|the_winner|the_one|our_choice)
            becomes stays remains (?:moves?|moved|moving|migrate)_{_SOME}to let's for_now
            by_default the_default
            (?:set|raised|lowered|bumped|fixed|cut|reduced|increased|extended)_{_SOME}(?:to|at)_\W?\d+\w*
            plan_is final (?:we|i)_(?:now_)?(?:use|keep) ^(?:use|using|keeping|keep)
            the_call""",
            """[们将]使用 我们选 讨论下来 权衡 砍掉
            打算 商量 結局 选择 切换 迁移到 放弃 不再 不做 保留 继续用 同意 确定 最终
            方案 ^以后
            今后 先用
            を使う を使用 にする とする 移行 見送 やめ 廃止 結論 今後 承認 維持""",
        ),
        cue(r"will prefer(?:red)? go_ahead plan approach option", "打算 予定"),
    ),
    "priority": (
        cue(
            r"""(?:top|first|highest|main|next|number_one|our|the)_priority priorities p0 urgent
            most_important comes_first first_thing next_(?:up|steps?) (?:focus|goal)_(?:is|for)
            before_anything_else asap""",
            "优先 優先 首要 当务之急 下一步 紧急 重点是 至急 次のステップ 急務",
        ),
        cue(
            r"priority prioriti[sz]\w+ focus still_(?:need|have)_to remains_to follow[-_]up todo",
            "接下来 待办 重点 次は 次回",
        ),
    ),
    "question": (
        cue(
            rf"""unclear undecided unresolved unanswered tbd tbc
            open_(?:question|issue|point|item)s?
            (?:still|remains?|left|stays?)_(?:\w+_)?(?:open|unknown|unsure|a_mystery|in_the_air)
            (?:n't|not|never|nobody_has|no_one_has)_(?:yet_|been_)*(?:decided|settled|agreed)
            (?:have|has)n't_(?:yet_|been_)*(?:decided|settled|agreed|chosen|picked|worked_out)
            (?:haven't|hasn't)_figured_out (?:yet|still|needs?|have|has)_to_(?:decide|find_out)
            to_be_(?:decided|determined|confirmed|seen) need_to_(?:figure|work)_out no_decision
            (?:don't|do_not|doesn't)_(?:yet_)?know (?:nobody|no_one)_(?:knows|is_sure|could_say)
            (?:(?:not|n't)_(?:yet_)?(?:sure|clear|known|certain)|unsure|uncertain|no_idea)_(?:yet_)?{_WH}
            (?:nobody|no_one|not|\w+n't|cannot)_(?:\w+_)?yet_(?:\w+_){{1,3}}{_WH}
            (?:nobody|no_one|(?:have|has)(?:n't|_not)|still)_(?:[\w']+_){{1,3}}whether
            {_NOT}_(?:\w+_){{1,3}}yet_{_WH}
            (?:(?<!had_)no|(?:nobody|no_one)_has_an)_(?:\w+_)?answer_(?:for|to|on|about)
            (?:not|never|\w+n't)_(?:yet_)?(?:(?:figured|worked|found)_out|got_to_the_bottom)
            (?:could|can)(?:n't|'t|_?not)_(?:agree|decide) wish_(?:i|we)_knew
            (?:is|'s|still|remains)_a_question_mark
            (?:still|yet)_to_(?:settle|choose|pick|agree|work_out|hear)
            (?:i'm|we're|is|are|still)_torn
            still_(?:hanging|up_for_\w+|outstanding|wondering|debating)
            ^{_WH}(?<!if)(?<!when)_{_SOME}(?:is_still|remains)
            left_{_SOME}(?:for_(?:another|later|next)|open(?=[.,;]|$))
            yet_to_(?:be_\w+|\w+_(?:\w+_)?{_WH}) any(?:one|body)'s_guess up_in_the_air
            ^whether(?![^.;]{{0,200}}_or_not)
            no_(?:answer|word|reply)_(?:yet|on|from) jury_is
            question_(?:is|remains)(?!_(?:now_)?(?:closed|answered|settled|resolved|moot))
            (?:have|has)n't_heard_back on_hold_until
            (?:nobody|no_one)_(?:could|can)_(?:tell|say) parked_for_now still_need_an_answer
            {_NOT}_(?:\w+_){{0,4}}(?:answer|say|view|idea)_yet {_NOT}_yet_have
            (?:matter|question|decision)_{_SOME}(?:deferred|parked)""",
            """不清楚 不确定 不確定 尚未[确决] [还尚]没有?(?:定|决定|确定|想好|想清楚|结论)
            待定 待确认
            未定 未决 还要等 悬而未决 有待 不明 未解決 未確認 分から[なず] わから[なず] 決まっていな
            決めていな 決めかね 持ち越し 还没有?(?:说法|商量|答复|确认|着落) 要確認 検討中
            保留中""",
        ),
        cue(
            r"(?<!asked_)whether unknown waiting_(?:on|for|to_hear) not_sure need_to_(?:ask|check)",
            "是否 要不要 かどうか 疑问",
        ),
    ),
    "outcome": (
        cue(
            r"""confirmed(?!_with) validated verified proven root_cause shipped
            went_live (?:is|are)_(?:now_)?(?:live|in_production) assumption_(?:held|holds)""",
            "证实 验证了 已上线 根本原因 根因 判明 確認でき リリースした",
        ),
        cue(
            r"""proved turn(?:s|ed)_out released launched deployed resolved fixed completed learned
            lesson the_cause
            (?:fell|dropped|rose|went|down|up|cut|improved)_(?:\w+_){0,4}from_\W?\d+\w*""",
            "完成 修复 解决了 确认 解決 修正した",
        ),
    ),
    "risk": (
        cue(r"risks? at_risk danger single_point_of_failure", "风险 風險 隐患 リスク 懸念"),
        cue(
            r"""risky worried worry concern(?:ed|s)? caveat watch_out beware fragile
            (?:could|might|may)_(?:break|fail|lose|slip|leak|delay|block|bite)""",
            "担心 可能会 恐れ 心配",
        ),
    ),
}
