--!strict
-- Clause 6: judgements.

local thread = require("lib/thread")

class { name = "CFJ", called = { "CFJ", "case" } }
class { name = "open CFJ" }

switch { name = "Question", of = "CFJ", type = "text" }
switch { name = "Caller", of = "CFJ", type = "person" }
switch { name = "Judge", of = "CFJ", type = "person" }
switch { name = "Judgement", of = "CFJ", type = "text" }
switch { name = "Overrulers", of = "CFJ", type = "list of person" }
-- The player whose turn it was, and the turn in which it was judged.
switch { name = "Mover", of = "CFJ", type = "person", internal = true }
switch { name = "Judged In", of = "CFJ", type = "number", internal = true }

local RULE = "Judgement"

-- Nobody judges a dispute that arose in eir own turn.
local function judge_before(case: Holder, after: Holder): Holder?
    local judge = call("turns.before", after)
    judge = if judge == case.Mover then call("turns.before", judge) else judge
    return if judge ~= case.Mover and judge ~= after then judge else nil
end

local function assign(case: Holder, after: Holder)
    local judge = judge_before(case, after) or fail("there is no other active player to judge")
    case.Judge, case.Judgement, case.Overrulers = judge, nil, nil
    enrol(case, "open CFJ")
    mention(case)
    say(`{judge} is the Judge of {case}.`)
    announce(`{judge} is to judge {case}`, `{case.Question}\n\n{judge}, answer with: I judge {case}: "...".`)
end

-- The case that a player names, or else the only one that e could mean.
local function meant(said: Said, could_mean: (Holder) -> any, none: string): Holder
    local found = {}
    for _, case in if said.case then { said.case } else members("CFJ") do
        if could_mean(case) then
            table.insert(found, case)
        end
    end
    check(#found > 0, none)
    local answered = thread.about("CFJ")
    if #answered == 1 and table.find(found, answered[1]) then
        return answered[1]
    end
    return if #found == 1
        then thread.guessed(found)[1]
        else hold("it does not say which CFJ; give its number")
end

action {
    name = "call for judgement",
    clause = "6",
    rule = RULE,
    help = "Have a dispute judged, by the player before the one whose turn it is.",
    example = 'I call for judgement on "Bo can vote twice."',
    says = { "@cfj", "invoke (judgement|judgment) [on] <text: text>" },
    by = "player",
    act = function(player, said)
        allow(player, "call for judgement", { times = 10, per = "day" })
        local case = create("CFJ", `CFJ {next_number("CFJ")}`)
        case.Question, case.Caller, case.Mover = said.text, player, named("Turns")["Current Player"] or player
        assign(case, case.Mover)
    end,
}

words { name = "verdict", values = { "TRUE", "FALSE", "UNDECIDED" }, aliases = { yes = "TRUE", no = "FALSE" } }

action {
    name = "judge",
    clause = "6",
    rule = RULE,
    help = "As Judge, decide the question.",
    example = "I judge CFJ 1 FALSE.",
    says = {
        "(judge|find|rule) [on] [<case: CFJ>|it|this] [as|to be|that] (<verdict: verdict>|<opinion: text>)",
    },
    by = "player",
    act = function(judge, said)
        local case = meant(said, function(case)
            return is(case, "open CFJ") and case.Judge == judge
        end, `{judge} has no such question to judge`)
        case.Judgement, case["Judged In"] = said.verdict or said.opinion, named("Turns")["Turn Number"]
        expel(case, "open CFJ")
        mention(case)
        announce(
            `{case} is judged`,
            `{case.Question}\n\n{judge} judges: {case.Judgement}\n\nIt stands unless every other active player writes "I overrule {case}." before the next turn ends.`
        )
    end,
}

action {
    name = "overrule",
    clause = "6",
    rule = RULE,
    help = "Vote to overrule a judgement. It takes all the other active players.",
    example = "I overrule CFJ 1.",
    says = {
        "[vote to] (overrule|overturn) [<case: CFJ>|(the|this|that|<judge: person>'s) (judge|judgement|judgment|ruling) [(of|in|on) <case: CFJ>]]",
    },
    by = "player",
    act = function(player, said)
        local case = meant(said, function(case)
            return case.Judgement
                and (said.judge or case.Judge) == case.Judge
                and case["Judged In"] + 1 >= named("Turns")["Turn Number"]
        end, "no such judgement can still be overruled")
        local overrulers = case.Overrulers
        check(player ~= case.Judge, "a Judge has no vote on overruling emself")
        check(not table.find(overrulers, player), `{player} has voted to overrule it already`)
        table.insert(overrulers, player)
        case.Overrulers = overrulers
        for _, other in members("player") do
            if other.Activity == "Active" and other ~= case.Judge and not table.find(overrulers, other) then
                say(`It stands until {other} and any others agree.`)
                return
            end
        end
        say(`{case.Judge} is overruled.`)
        assign(case, case.Judge)
    end,
}

standing {
    name = "absent judges",
    watches = { "player", "Activity" },
    run = function()
        for _, case in members("open CFJ") do
            if case.Judge.Activity ~= "Active" and judge_before(case, case.Judge) then
                assign(case, case.Judge)
            end
        end
    end,
}

offer {
    name = "judges",
    run = function(): { Holder }
        local judges = {}
        for _, case in members("open CFJ") do
            table.insert(judges, case.Judge :: Holder)
        end
        return judges
    end,
}

return {}
