--!strict
-- A race is an office's election or sortition, while it is in progress.

local calendar = require("lib/calendar")
local thread = require("lib/thread")

local races = {}

-- An office's polls are all decisions on one such holder, by whose name ballots find them.
class { name = "poll" }

switch {
    name = "Selection Began",
    of = "office",
    type = "time",
    help = "When the election or sortition in progress began.",
}
switch { name = "Candidates", of = "office", type = "list of person" }
-- Who must become a candidate in the message that initiates its election.
switch { name = "Initiator", of = "office", type = "person", internal = true }

switch { name = "Last Sortition", of = "office", type = "time", internal = true }

-- For patterns.
races.OFFICE = "[the (office|post|position|role) of] <office: each office>"
races.ELECTION =
    `[current|ongoing] (<office: each office> ['s] (election|elections)|(election|elections) (for|of) {races.OFFICE})`
races.SORTITION =
    `[current|ongoing] (<office: each office> ['s] (sortition|sortitions)|(sortition|sortitions) (for|of) {races.OFFICE})`

function races.is_by_lot(office: Holder): boolean
    return office["Filled By"] == "Sortition"
end

function races.noun(office: Holder): string
    return if races.is_by_lot(office) then "sortition" else "election"
end

function races.all(): { Holder }
    return flipped("Selection Began")
end

function races.candidates(office: Holder): { Holder }
    return office.Candidates or {}
end

-- The end of the nomination period, or of the lots period.
function races.ripens(office: Holder): Time
    return office["Selection Began"]
        + this()[if races.is_by_lot(office) then "Lots Days" else "Nomination Days"] * DAY
end

function races.overseer(office: Holder): string
    return if office.name == "ADoP" then "Assessor" else "ADoP"
end

-- Its poll, from when that is initiated until it is resolved.
function races.poll(office: Holder): Holder?
    local poll = find(`{office} Election`, "poll")
    return if poll and is(poll, "unresolved decision") then poll else nil
end

function races.is_term_limited(office: Holder): boolean
    local last = office["Last Election"]
    return office["Filled By"] == "Election" and last ~= nil and now() > last + office["Term Days"] * DAY
end

function races.check_ongoing(office: Holder)
    check(office["Selection Began"], `no {races.noun(office)} for {office} is in progress`)
end

function races.check_ripe(office: Holder)
    races.check_ongoing(office)
    local period = if races.is_by_lot(office) then "lots" else "nomination"
    check(
        now() >= races.ripens(office),
        `the {period} period for {office} lasts until {date(races.ripens(office))}`
    )
end

-- The race that a sentence names, or that its thread is about, or else the only one that it `fits`.
function races.meant(named_office: Holder?, fits: ((Holder) -> boolean)?): Holder
    if named_office then
        races.check_ongoing(named_office)
        return named_office
    end
    local about, likely = {}, {}
    local offices, polls = thread.about("office"), thread.about("poll")
    for _, office in races.all() do
        if table.find(offices, office) or table.find(polls, races.poll(office) or office) then
            table.insert(about, office)
        elseif not fits or fits(office) then
            table.insert(likely, office)
        end
    end
    local found = if #about > 0 or #offices + #polls > 0 then about else thread.guessed(likely)
    check(#found > 0, "no such election or sortition is in progress")
    if #found > 1 then
        hold(`it could mean {table.concat(found :: any, " or ")}; name the office`)
    end
    return found[1]
end

function races.begin(office: Holder)
    check(not office["Selection Began"], `the {races.noun(office)} for {office} is already in progress`)
    office["Selection Began"], office.Candidates = now(), nil
    mention(office)
    local invitation = if races.is_by_lot(office)
        then "Players can become options"
        else "Its nomination period lasts"
    say(`The {races.noun(office)} for {office} has begun. {invitation} until {date(races.ripens(office))}.`)
end

function races.stand(player: Holder, office: Holder)
    local candidates, poll = races.candidates(office), races.poll(office)
    local other = call("offices.clash", office, player)
    if table.find(candidates, player) then
        return check(office.Initiator == player, `{player} already stands for {office}`)
    end
    check(not other, `{player} is the {other}, and would be Overpowered as {office} too`)
    if races.is_by_lot(office) then
        check(
            now() < races.ripens(office),
            `the lots period for {office} ended at {date(races.ripens(office))}`
        )
    elseif poll then
        check(not call("decisions.count", poll).is_closed, `nominations for {office} closed with its poll`)
    end
    table.insert(candidates, player)
    office.Candidates = candidates
    mention(office)
end

function races.drop(office: Holder)
    local poll = races.poll(office)
    if poll then
        call("decisions.abandon", poll)
    end
    -- A sortition that runs into a new quarter stands for that quarter's.
    if races.is_by_lot(office) and office["Selection Began"] < calendar.quarter(now()) then
        office["Last Sortition"] = now()
    end
    office["Selection Began"], office.Candidates = nil, nil
end

function races.finish(office: Holder, winner: Holder?)
    races.drop(office)
    if winner then
        call("offices.install", office, winner)
    end
    if not races.is_by_lot(office) then
        office["Last Election"] = now()
        office.Interim = office.Interim and not winner
    end
    say(`The {races.noun(office)} for {office} ends, and {winner or "nobody"} wins it.`)
end

standing {
    name = "who can still stand",
    watches = { "Candidates", "Holder", "player", "Filled By" },
    run = function(changes)
        for _, change in changes do
            if change.name == "Filled By" and change.holder["Selection Began"] then
                races.drop(change.holder)
            end
        end
        for _, office in races.all() do
            local kept, poll = {}, races.poll(office)
            for _, candidate in races.candidates(office) do
                if is(candidate, "player") and not call("offices.clash", office, candidate) then
                    table.insert(kept, candidate)
                end
            end
            if #kept < #races.candidates(office) then
                office.Candidates = if #kept > 0 then kept else nil
            end
            if poll then
                call("decisions.set_options", poll, kept)
            end
        end
    end,
}

return races
