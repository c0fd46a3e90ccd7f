--!strict
-- Clauses 4 to 6: the poll, the uncontested election and the drawing of lots.

local lists = require("lib/lists")
local races = require("./races")

local ELECTION = `({races.ELECTION}|the [above] election)`
local SORTITION = `({races.SORTITION}|the [above] sortition)`
local RACE = `({ELECTION}|{SORTITION})`
local DECISION = "[agoran] (decision|decisions|poll|polls|vote|voting)"
local POLL = `{DECISION} ((to (select|choose|determine|decide) the (winner|winners) of|for|in|on|of) {ELECTION}`
    .. `|(for|to (elect|select|choose) [the] [new|next]) {races.OFFICE})`

local function open_poll(actor: Holder, office: Holder, notice: string?)
    local candidates, overseer = races.candidates(office), races.overseer(office)
    call("offices.exercise", overseer, actor)
    check(not races.is_by_lot(office), `{office} is filled by sortition, which has no poll`)
    races.check_ripe(office)
    check(not races.poll(office), `the poll for {office} has already been initiated`)
    check(#candidates > 1, `the election for {office} is uncontested, so it has no poll`)
    local name = `{office} Election`
    local terms = { collector = overseer, method = "instant runoff", options = candidates, notice = notice }
    mention(office)
    call("decisions.open", find(name, "poll") or create("poll", name), terms)
end

action {
    name = "open a poll",
    clause = "4",
    help = "As the ADoP, start the vote in a contested election. `report elections` drafts the notice.",
    example = "I initiate the decision to select the winner of the Assessor election.",
    says = {
        `(initiate|open|start|begin) {POLL} [(with|where|using) <terms: words>] [as follows]`,
        "(initiate|open|start|begin) the <office: each office> (poll|polls)",
    },
    tags = { "notice" },
    act = function(actor, said)
        open_poll(actor, races.meant(said.office), `{said.terms or ""} {said.notice or ""}`)
    end,
}

-- The outcome that a notice gives, if it plainly gives one.
local function outcome_in(notice: string, office: Holder): string?
    local text, found = ` {notice:lower():gsub("%s+", " ")} `, {}
    for _, person in members("player") do
        local name = person.name:lower():gsub("%p", "%%%0")
        for _, pattern in
            {
                `winner[^.:]- is {name}%W`,
                `outcome[^.:]- is {name}%W`,
                `winner ?: {name}%W`,
                `outcome ?: {name}%W`,
                `%W{name} wins`,
                `%W{name} is [%a ]-elected`,
                `%W{name} is the winner`,
                `%W{name} is installed`,
            }
        do
            if text:find(pattern) and not table.find(found, person.name) then
                table.insert(found, person.name)
            end
        end
    end
    if text:find("failed quorum") or text:find("fails quorum") then
        table.insert(found, "FAILED QUORUM")
    end
    if #found > 1 then
        hold(`it gives the outcome for {office} as both {lists.listed(found)}`)
    end
    return found[1]
end

local function resolve_poll(actor: Holder, office: Holder, poll: Holder, stated: string?, notice: string)
    local given = { outcome = stated or outcome_in(notice, office), notice = notice }
    local winner = find(call("decisions.resolve", poll, actor, given) or "", "player")
    races.finish(office, if is(winner, "player") then winner else nil)
end

-- Any player can end a race that has one candidate or none.
local function end_uncontested(office: Holder, winner: Holder?)
    races.check_ripe(office)
    local candidates = races.candidates(office)
    check(#candidates < 2, `{lists.listed(candidates :: any)} stand for {office}, so it is contested`)
    check(
        candidates[1] == winner,
        if candidates[1]
            then `{candidates[1]} is the one candidate for {office}`
            else `nobody stands for {office}`
    )
    races.finish(office, winner)
end

local function select_option(actor: Holder, office: Holder, option: Holder?)
    local options = races.candidates(office)
    if #options < 2 then
        return end_uncontested(office, option or options[1])
    end
    races.check_ripe(office)
    call("offices.exercise", "ADoP", actor)
    if not option then
        hold("it does not say whom the lot fell on; make the random choice, and name em")
    end
    check(table.find(options, option :: Holder), `{option} is not an option for {office}`)
    races.finish(office, option)
end

words { name = "lack of a winner", values = { "no winner" }, aliases = { ["no selection"] = "no winner" } }
words { name = "lack of quorum", values = { "FAILED QUORUM" } }

local function decide(actor: Holder, said: Said)
    local office = races.meant(said.office, function(other: Holder): boolean
        return not said.winner or table.find(races.candidates(other), said.winner) ~= nil
    end)
    local notice = `{said.text or ""} {said.notice or ""}`
    local poll, candidates = races.poll(office), races.candidates(office)
    if
        poll
        and (
            #candidates > 1
            or call("offices.may_exercise", races.overseer(office), actor)
                and call("decisions.count", poll).is_closed
        )
    then
        return resolve_poll(
            actor,
            office,
            poll,
            said.winner or said.inquorate or said.nobody and "FAILED QUORUM",
            notice
        )
    end
    local winner = said.winner or find(outcome_in(notice, office) or "", "player")
    if said.nobody then
        end_uncontested(office, nil)
    elseif races.is_by_lot(office) then
        select_option(actor, office, winner)
    else
        end_uncontested(office, winner or candidates[1])
    end
end

local OUTCOME = "(with <nobody: lack of a winner>|as <inquorate: lack of quorum>|(as|in favour of|in favor of|electing|selecting|with the (winner|outcome) [being]) <winner: person>"
    .. "|(with|declaring) <winner: person> [as] [the] (winner|winning))"

action {
    name = "resolve an election",
    clause = "5",
    help = "As the ADoP, resolve an election's poll. `report elections` drafts the notice.",
    example = "I resolve the Assessor election.",
    says = { `resolve ({RACE}|{POLL}|the <office: office> poll) [{OUTCOME}] [as follows] [<text: text>]` },
    by = "player",
    tags = { "notice" },
    act = decide,
}

action {
    name = "declare a winner",
    clause = "5",
    help = "After the nomination period, declare a sole candidate the winner, or end an election that has none.",
    example = "I declare Bo the winner of the Assessor election.",
    says = {
        `declare (<winner: person>|<winner: person> [the] (only|sole) candidate) [to be|as] the winner [(of|in) {RACE}|for {races.OFFICE}]`,
        `declare [that] <winner: person> (wins|has won|is the winner of) {RACE}`,
        `declare the winner of {RACE} (to be|as) <winner: person>`,
        `declare [that] {RACE} [to be|is|has|to have] (ended|over) [{OUTCOME}]`,
        `(end|close|conclude) {RACE} [{OUTCOME}]`,
    },
    by = "player",
    tags = { "notice" },
    act = decide,
}

action {
    name = "declare the one named the winner",
    clause = "5",
    unlisted = true,
    says = { `declare (em|him|her|them) [to be|as] the winner [(of|in) {RACE}|for {races.OFFICE}]` },
    by = "player",
    act = function(_, said)
        local mail = message()
        local sentence = string.lower(mail and mail.sentence or "")
        local function is_named(office: Holder): boolean
            local candidates = races.candidates(office)
            return #candidates == 1
                and string.find(sentence, `%f[%w]{candidates[1].name:lower():gsub("%p", "%%%0")}%f[%W]`)
                    ~= nil
        end
        local office = races.meant(said.office, is_named)
        if not is_named(office) then
            hold("it is not clear who is declared the winner; use a name")
        end
        end_uncontested(office, races.candidates(office)[1])
    end,
}

action {
    name = "select an option",
    clause = "6",
    help = "As the ADoP, say whom a sortition's lot fell on. Any player can select a sole option.",
    example = "I randomly select Bo in the Collector sortition.",
    says = {
        `(select|pick|choose|draw) <winner: person> [at random|randomly] [as the winner] (in|for|of) {SORTITION}`,
        `select <winner: person> [at random|randomly] [(for|as|to be) [the new] {races.OFFICE}]`,
    },
    by = "player",
    act = function(actor, said)
        local office = races.meant(said.office, races.is_by_lot)
        check(races.is_by_lot(office), `{office} is filled by election`)
        select_option(actor, office, said.winner)
    end,
}

return {}
