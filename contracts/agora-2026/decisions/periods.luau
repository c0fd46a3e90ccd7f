--!strict
-- Rules 107, 879, 2168 and 208: a decision's initiation, its voting period and its resolution.

local counting = require("./counting")
local lists = require("lib/lists")
local matters = require("./matters")
local stated = require("./stated")
local strength = require("./strength")
local types = require("./types")

local function is_office_game(): boolean
    return (installed("assets") :: Installed).followed
end

-- Nil where it rests on a referendum that the daemon has not seen.
local function quorum_now(): number?
    local players, festive, last = members("player"), 0, this()["Last Voters"]
    for _, player in players do
        festive += if strength.is_festive(player) then 1 else 0
    end
    if this().Festivity == 0 and not last and is_office_game() then
        return nil
    end
    local quorum = if this().Festivity > 0 then math.ceil(festive / 2) else math.round((last or 0) * 2 / 3)
    return math.max(quorum, if #players < this()["Least Quorum"] then 1 else this()["Least Quorum"])
end

offer { name = "quorum", run = quorum_now }

local function close_at(matter: Holder, time: Time)
    matter.Closes = time
    schedule("close", time, matter)
end

local function open(matter: Holder, given: any)
    check(not is(matter, "unresolved decision"), `the decision on {matter} has already been initiated`)
    -- This clears an earlier decision on the same matter.
    for _, cast in if is(matter, "decision") then entries(matter, "Ballots") else {} do
        set_entry(matter, "Ballots", cast.key, nil)
    end
    expel(matter, "decision")
    enrol(matter, "decision")
    enrol(matter, "unresolved decision")
    matter.Terms =
        { collector = given.collector, method = given.method, options = given.options, opened = now() }
    local said, right = stated.quorum(given.notice), quorum_now()
    matter.Quorum = right or math.max(said or 0, this()["Least Quorum"])
    if not said then
        note(`The notice does not state the quorum on {matter}, which is {matter.Quorum}.`)
    elseif said ~= matter.Quorum then
        note(`The quorum on {matter} is {matter.Quorum}, although the notice says {said}.`)
    end
    close_at(matter, now() + this()["Voting Days"] * DAY)
    mention(matter)
    say(`Voting on {matter} is open until {date(matter.Closes)}. Quorum is {matter.Quorum}.`)
end

offer { name = "open", rules_only = true, run = open }

offer {
    name = "set_options",
    rules_only = true,
    run = function(matter: Holder, options: { string })
        local terms = matter.Terms
        terms.options = if matters.is_open(matter) then options else terms.options
        matter.Terms = terms
    end,
}

-- For a matter that has been settled in some other way.
offer {
    name = "abandon",
    rules_only = true,
    run = function(matter: Holder)
        matter["Final Count"], matter["Resolved As"] = counting.count(matter), "null"
        cancel("close", matter)
        expel(matter, "unresolved decision")
    end,
}

local function change_terms(matter: Holder, name: string, value: any)
    local terms = matter.Terms
    terms[name] = value
    matter.Terms = terms
end

timer {
    name = "close",
    order = 10,
    clause = "3",
    reminds = "player",
    help = "Voting closes",
    run = function(matter)
        local counted, terms = counting.count(matter), matter.Terms
        local longest = terms.opened + this()["Extended Days"] * DAY
        if counted.outcomes[1] == "FAILED QUORUM" and now() < longest then
            change_terms(matter, "is_extended", true)
            close_at(matter, longest)
            say(`{matter} is short of quorum, so voting goes on until {date(longest)}.`)
        else
            matter["Final Count"] = counted
            say(`Voting on {matter} has closed. It awaits the {terms.collector}.`)
        end
    end,
}

local function can_end_early(matter: Holder, counted: types.Count): boolean
    local terms: types.Terms = matter.Terms
    local is_unloved = terms.method == "AI-majority"
    for _, row in counted.rows do
        is_unloved = is_unloved and (row.vote[1] ~= "FOR" or row.voter == matter.Author)
    end
    return #terms.options < 2
        or terms.is_extended == true and (counted.outcomes[1] ~= "FAILED QUORUM" or is_unloved)
end

local function end_voting(matter: Holder)
    local counted = counting.count(matter)
    check(can_end_early(matter, counted), `voting on {matter} is open until {date(matter.Closes)}`)
    matter["Final Count"], matter.Closes = counted, now()
    cancel("close", matter)
end

local function check_figures(matter: Holder, counted: types.Count, outcome: string?, notice: string?)
    local differences, has_tally = stated.differences(notice, counted, matter.Terms.options)
    if outcome and not table.find(counted.outcomes, outcome) then
        table.insert(
            differences,
            1,
            `it gives {outcome}, where the daemon finds {counted.outcomes[1] or "no outcome"}`
        )
    elseif not outcome and #counted.outcomes > 1 then
        table.insert(differences, `it does not break the tie between {lists.listed(counted.outcomes)}`)
    end
    if #differences > 0 then
        hold(`on {matter}, {table.concat(differences, "; ")} ({#counted.rows} voters; {counted.tally})`)
    end
    local missing = {}
    local function want(what: string, is_given: any)
        if not is_given then
            table.insert(missing, what)
        end
    end
    want("the outcome", outcome)
    want("the number of voters", stated.voters(notice))
    want("a tally", has_tally or #matter.Terms.options < 2)
    if #missing > 0 then
        note(`The resolution of {matter} leaves out {lists.listed(missing)}.`)
    end
end

-- `given.trusted` takes the collector's word, in a game that only follows eir office.
local function resolve(matter: Holder, actor: Holder, given: any): string?
    check(is(matter, "decision"), `no decision on {matter} has been initiated`)
    check(is(matter, "unresolved decision"), `{matter} has already been resolved as {matter["Resolved As"]}`)
    call("offices.exercise", matter.Terms.collector, actor)
    local stated_outcome: string? = given.outcome
    local is_taken: boolean = given.trusted == true and stated_outcome ~= nil
    if is_taken then
        matter["Final Count"] = counting.count(matter)
        cancel("close", matter)
    elseif matters.is_open(matter) then
        end_voting(matter)
    end
    local counted = counting.count(matter)
    if not is_taken then
        check_figures(matter, counted, stated_outcome, given.notice)
    end
    local outcome = stated_outcome or counted.outcomes[1]
    matter["Resolved As"] = outcome or "null"
    expel(matter, "unresolved decision")
    if matter.Terms.method == "AI-majority" then
        this()["Last Voters"] = given.trusted and stated.voters(given.notice) or #counted.rows
    end
    mention(matter)
    say(`{matter} is resolved: {matter["Resolved As"]}.`)
    emit("decision resolved", { matter = matter, outcome = matter["Resolved As"] })
    return outcome
end

offer { name = "resolve", rules_only = true, run = resolve }

-- A referendum whose distribution the daemon did not see still sets the next quorum.
offer {
    name = "follow",
    rules_only = true,
    run = function(notice: string?)
        this()["Last Voters"] = stated.voters(notice) or this()["Last Voters"]
    end,
}

offer {
    name = "count",
    run = function(matter: Holder): any
        local counted = counting.count(matter)
        return {
            rows = counted.rows,
            totals = counted.totals,
            tally = counted.tally,
            voters = #counted.rows,
            quorum = matter.Quorum,
            outcome = matter["Resolved As"] or counted.outcomes[1],
            closes = matter.Closes,
            is_closed = not matters.is_open(matter),
            can_end = matters.is_open(matter) and can_end_early(matter, counted),
        }
    end,
}

action {
    name = "end voting",
    clause = "3",
    help = "As vote collector, end a voting period that was extended and need not go on.",
    example = "I end the voting period on Proposal 9400.",
    says = {
        "(end|close) [the] voting [period] (on|of|for) [the (decision|referendum) (on|to adopt)] <matter: each decision>",
    },
    act = function(collector, said)
        check(matters.is_open(said.matter), `voting on {said.matter} has already closed`)
        call("offices.exercise", said.matter.Terms.collector, collector)
        end_voting(said.matter)
    end,
}

action {
    name = "remind",
    clause = "3",
    help = "As vote collector, name those who have not voted on a decision that is short of quorum.",
    example = "I issue a humiliating public reminder on Proposal 9400.",
    says = {
        "(issue|publish|give) [a|the following|this] humiliating [public] reminder [(on|for|about) <matter: each decision>] [to <slackers: words>]",
        "^this is (a|the|your) humiliating [public] reminder [<rest: words>]",
    },
    tags = { "notice" },
    act = function(collector, said)
        local reminded = 0
        for _, matter in if said.matter then { said.matter } else matters.open() do
            local terms: types.Terms = matter.Terms
            if terms.is_extended and (said.matter or named(terms.collector).Holder == collector) then
                call("offices.exercise", terms.collector, collector)
                change_terms(matter, "is_reminded", true)
                say(`On {matter}, {lists.listed(counting.absent(matter) :: any)} had not voted.`)
                reminded += 1
            end
        end
        check(reminded > 0, "no voting period of eirs has been extended")
    end,
}

return {}
