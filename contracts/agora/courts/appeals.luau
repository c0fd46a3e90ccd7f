--!strict
local bench = require("./bench")

type Opinion = { member: Holder, disposition: string, judgement: string? }

action {
    name = "appeal",
    clause = "4",
    help = "Send a recent judgement to a panel.",
    example = "I intend, with 2 support, to appeal CFJ 1.",
    says = { "appeal [against] [the (judgement|judgment|ruling|verdict) (of|in|on)] <case: each cfj>" },
    by = "player",
    dependent = function(): { Way }?
        return { { method = "support", n = this()["Appeal Support"] } }
    end,
    act = function(_, said)
        local case, size = said.case, this()["Panel Size"]
        check(case.Status == "Judged", `{case} has no judgement to appeal; it is {case.Status:lower()}`)
        check(not case.Final, `the judgement of {case} came from an appeal`)
        local deadline = case.Judged + this()["Appeal Days"] * DAY
        check(now() <= deadline, `{case} could be appealed until {date(deadline)}`)
        local able = bench.in_turn(case, size)
        check(#able >= size, `a panel needs {size} players who can hear {case}, and there are {#able}`)
        case.Panel = able
        case.Due = now() + this()["Judging Days"] * DAY
        schedule("hearing", case.Due, case)
        mention(case)
        for _, member in case.Panel do
            bench.take_turn(member)
            tell(
                member,
                `You are on the panel for {case}`,
                `{case.Judge} judged this {case.Judgement}:\n\n{case.Statement}\n\n`
                    .. `Write to a public forum by {date(case.Due)}, for example "I opine AFFIRM on {case}."`
                    .. " The other opinions are REMAND, REASSIGN, and OVERRULE with a new judgement."
            )
        end
    end,
}

local function majority(case: Holder): Opinion?
    local opinions: { Opinion } = case.Opinions or {}
    for _, opinion in opinions do
        local agreeing = 0
        for _, other in opinions do
            agreeing += if other.disposition == opinion.disposition
                    and other.judgement == opinion.judgement
                then 1
                else 0
        end
        if 2 * agreeing > #case.Panel then
            return opinion
        end
    end
    return nil
end

local function decide(case: Holder)
    local opinion = majority(case)
    local disposition = if opinion then opinion.disposition else "REMAND"
    say(
        if opinion
            then `The panel for {case} decided {disposition}.`
            else `The panel is split, so {case} is remanded.`
    )
    case.Panel, case.Opinions = nil, nil
    cancel("hearing", case)
    if opinion and (disposition == "AFFIRM" or disposition == "OVERRULE") then
        case.Judgement = opinion.judgement or case.Judgement
        case.Final = true
        return
    end
    case.Judgement = nil
    if disposition == "REASSIGN" then
        bench.recuse(case)
    end
end

local OPINION = "<disposition: disposition> [[with|to] <judgement: judgement>]"

action {
    name = "opine",
    clause = "4",
    help = "On a panel, give your opinion of the judgement appealed.",
    example = "I opine AFFIRM on CFJ 1.",
    says = {
        `opine [for] {OPINION} [(on|in|for) <case: cfj>]`,
        `opine (on|in) <case: cfj> {OPINION}`,
    },
    act = function(member, said)
        local case = bench.meant(said, function(open)
            return table.find(open.Panel, member)
        end, `{member} is on no panel`)
        check(table.find(case.Panel, member), `{member} is not on a panel for {case}`)
        check(
            (said.disposition == "OVERRULE") == (said.judgement ~= nil),
            "OVERRULE, and only OVERRULE, takes a judgement"
        )
        local opinions: { Opinion } =
            { { member = member, disposition = said.disposition, judgement = said.judgement } }
        for _, earlier in case.Opinions or {} do
            if earlier.member ~= member then
                table.insert(opinions, earlier)
            end
        end
        case.Opinions = opinions
        say(`{member} opined {said.disposition} on {case}.`)
        if #opinions == #case.Panel then
            decide(case)
        end
    end,
}

timer { name = "hearing", clause = "4", help = "An appeal's time is up", run = decide }

return {}
