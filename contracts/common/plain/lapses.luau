--!strict
-- Events in which a player has not done something in time.

local draft = require("./draft")
local hooks = require("./hooks")
local names = require("./names")
local people = require("./people")
local periods = require("./periods")
local wording = require("./wording")

type Draft = draft.Draft
type Tree = draft.Tree

type Hook = hooks.Hook

local lapses = {}

-- A run of missed votes or turns, or of one's proposals with one outcome, which is counted afresh once it has been noticed.
function lapses.streak(d: Draft, event: Tree, steps: Formula): Hook
    local key = { `{event.of} missed in a row, for sentence {d.sentence}, by `, "$who" }
    local forget = draft.remember(d, key, nil)
    local missed = {
        "do",
        draft.remember(d, key, { "+", draft.recall(d, key), 1 }),
        { "if", { ">=", draft.recall(d, key), tonumber(event.n) }, { "do", forget, steps } },
    }
    hooks.check_proposals(d)
    if event.of == "proposals" then
        local is_so = { "=", "$adopted", event.outcome == "adopted" }
        hooks.listen(d, "vote closed", hooks.AUTHOR, { "if", is_so, missed, forget })
        return { words = `has had {event.n} proposals {event.outcome} in a row`, has = {} }
    elseif event.of == "votes" then
        hooks.listen(
            d,
            "vote closed",
            { "each", "who", "$voters", forget },
            { "each", "who", "$absent", missed }
        )
    else
        periods.check_turns(d)
        hooks.listen(d, "proposal submitted", hooks.AUTHOR, forget)
        hooks.listen(d, "turn skipped", { "let", "who", "$actor" }, missed)
    end
    return { words = `has missed {event.n} {event.of} in a row`, has = {} }
end

local function timer(d: Draft, what: string, steps: Formula): string
    local name = `sentence {d.sentence}, {what}`
    draft.declare(d, "timer", { name = name, help = `{d.text.holder}: {what}`, does = { steps } })
    return name
end

-- "Inactive for a month" is about the state if the rules speak of one, and otherwise about silence.
function lapses.is_of_the_state(d: Draft): boolean
    local mentions = 0
    for _, rule in members("rule") do
        mentions += select(2, string.gsub(string.lower(rule.Text or ""), "inactive", "")) :: number
    end
    return mentions > 1 and names.find(d, "Activity") ~= nil
end

function lapses.staying(d: Draft, event: Tree, steps: Formula): Hook
    local seconds, words = periods.seconds(d, event.stretch)
    local key, is_so = { "inactive since, of ", "$who" }, { "=", { "has", "$who", "Activity" }, "Inactive" }
    local due = { "+", draft.recall(d, key), seconds }
    local name =
        timer(d, "a player stays inactive", { "do", { "let", "who", "$holder" }, { "if", is_so, steps } })
    local start = { "do", draft.remember(d, key, { "now" }), { "schedule", name, due, "$who" } }
    hooks.on_change(d, "Activity", { "=", "$change.after", "Inactive" }, "$change.holder", start)
    local resume = { "if", draft.recall(d, key), { "if", { ">", due, { "now" } }, start[3] }, start }
    periods.at_start(d, { "each", "who", { "members", names.players(d) }, { "if", is_so, resume } })
    return { words = `has been Inactive for {words}`, has = {} }
end

function lapses.turn_runs_out(d: Draft, stretch: Tree, steps: Formula): string
    periods.check_turns(d)
    names.check_rule(d, "put a limit on turns");
    (d.scope :: draft.Scope).has.deadline = true
    local seconds, words = periods.seconds(d, stretch)
    local name = timer(
        d,
        "the time for a turn is up",
        { "if", { "call", "turns.awaited" }, { "do", { "let", "who", { "call", "turns.awaited" } }, steps } }
    )
    local set = { "schedule", name, { "+", { "now" }, seconds } }
    hooks.listen(d, "turn began", set)
    -- An amendment does not give more time to a turn that has a limit already.
    local key = { `turn limited to {words}` }
    periods.at_start(d, { "if", { "not", draft.recall(d, key) }, draft.remember(d, key, { "now" }) })
    periods.at_start(d, {
        "schedule",
        name,
        { "+", { "max", draft.recall(d, key), { "has", "Turns", "Turn Began" } }, seconds },
    })
    return words
end

function lapses.omitting(d: Draft, omission: Tree, steps: Formula, who: Tree?): Hook
    local kind = omission.kind
    if kind == "unproposed" then
        return {
            words = `has not moved {lapses.turn_runs_out(d, omission.stretch, steps)} into eir turn`,
            has = { "turn" },
        }
    elseif kind == "silent" then
        local seconds, words = periods.seconds(d, omission.stretch)
        local name, key =
            timer(d, "a silence is noticed", { "do", { "let", "who", "$holder" }, steps }),
            { `last {if omission.of then `deed for sentence {d.sentence}` else "move"} of `, "$who" }
        local set = { "schedule", name, { "+", draft.recall(d, key), seconds }, "$who" }
        local deeds: { string } = {}
        for _, deed: any in omission.of or { { event = "after act", by = "actor", words = "made a move" } } do
            hooks.listen(
                d,
                deed.event,
                if deed.by then { "let", "who", `${deed.by}` } else hooks.AUTHOR,
                draft.remember(d, key, { "now" }),
                set
            )
            table.insert(deeds, deed.words :: string)
        end
        if omission.of then
            hooks.check_proposals(d)
            hooks.on_change(
                d,
                names.players(d),
                "$change.after",
                "$change.holder",
                { "do", draft.remember(d, key, { "now" }), set }
            )
        end
        local first = { "if", { "not", draft.recall(d, key) }, draft.remember(d, key, { "now" }) }
        local is_ahead = { ">", { "+", draft.recall(d, key), seconds }, { "now" } }
        periods.at_start(
            d,
            { "each", "who", { "members", names.players(d) }, first, { "if", is_ahead, set } }
        )
        return { words = `has not {wording.listed(deeds, "or")} for {words}`, has = {} }
    end
    hooks.check_proposals(d)
    if omission.in_that_time and not draft.follows(d, "vote") then
        draft.refuse(d, "it is not clear which time it means")
    end
    if not omission.stretch then
        hooks.listen(d, "vote closed", { "each", "who", "$absent", steps })
        return { words = "has not voted on a proposal when its vote closes", has = { "proposal", "tally" } }
    end
    local seconds, words = periods.seconds(d, omission.stretch)
    local absent = names.offer(d, "absent", { "proposals", "suber" })
        or draft.refuse(d, "this game's votes are not followed")
        or ""
    local decider = kind == "undecided" and people.single(d, who or {}).one
    local late: Formula = if kind == "unvoted"
        then { "each", "who", { "call", absent, "$proposal" }, steps }
        else {
            "if",
            { "among", { "has", "$proposal", "Status" }, { "list", "Pool", "Voting" } },
            { "each", "who", decider, steps },
        }
    local name = timer(
        d,
        `time to {if kind == "unvoted" then "vote" else "decide"} is up`,
        { "do", { "let", "proposal", "$holder" }, late }
    )
    hooks.listen(
        d,
        if kind == "unvoted" then "voting opened" else "proposal submitted",
        { "schedule", name, { "+", { "now" }, seconds }, "$proposal" }
    )
    return {
        words = `has not {if kind == "unvoted" then "voted on" else "decided"} a proposal within {words}`,
        has = { "proposal" },
    }
end

return lapses
