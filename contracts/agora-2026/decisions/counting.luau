--!strict
-- Rule 955: a decision's count as it stands, or as it stood when voting closed. It changes nothing.

local runoff = require("lib/runoff")
local settling = require("./settling")
local strength = require("./strength")
local types = require("./types")

type Count = types.Count

-- Of the orders in which ties can be broken.
local MOST_ORDERS = 64

local counting = {}

local function count_majority(matter: Holder, counted: Count)
    local ayes, noes = counted.totals.FOR, counted.totals.AGAINST
    -- In whole tenths, so that exactly 17 to 10 passes at 1.7.
    local passes = ayes > noes and 10 * ayes >= math.round(matter.AI * 10) * noes
    counted.outcomes = { if passes then "ADOPTED" else "REJECTED" }
end

local function count_plurality(options: { string }, counted: Count)
    local most = -1
    for _, option in options do
        local total = counted.totals[option]
        if total > most then
            most, counted.outcomes = total, {}
        end
        if total == most then
            table.insert(counted.outcomes, option)
        end
    end
end

local function count_runoff(options: { string }, counted: Count)
    local ballots = {}
    for _, row in counted.rows do
        table.insert(ballots, { ranking = row.vote, weight = row.strength })
    end
    -- Each order is the places of the tied options that drop out, and it goes on with the first of any more.
    local orders: { { number } }, done = { {} }, 0
    while done < math.min(#orders, MOST_ORDERS) do
        done += 1
        local order, ties = table.clone(orders[done]), 0
        local dropped: { string } = {}
        local winner, rounds = runoff.winner(options, ballots, function(tied: { string }): string
            ties += 1
            for place = 2, if ties > #order then #tied else 0 do
                local other = table.clone(order)
                table.insert(other, place)
                table.insert(orders, other)
            end
            order[ties] = order[ties] or 1
            table.insert(dropped, tied[order[ties]])
            return tied[order[ties]]
        end)
        for _, option in if winner then { winner } else options do
            if not table.find(counted.outcomes, option) then
                table.insert(counted.outcomes, option)
            end
        end
        for place, round in rounds do
            for option, total in (round .. ", "):gmatch("(.-) (%d+), ") do
                table.insert(counted.stages[option :: string] or {}, tonumber(total) :: number)
            end
            rounds[place] = `round {place}: {round}`
        end
        if done == 1 and winner then
            local broken = `; in a tie, {table.concat(dropped, " and then ")} is eliminated`
            counted.tally = table.concat(rounds, "; ") .. (if #dropped > 0 then broken else "")
        end
    end
end

local function count_now(matter: Holder, is_begun: { [Holder]: boolean }): Count
    local terms: types.Terms = matter.Terms
    local counted: Count = { rows = {}, totals = {}, outcomes = {}, tally = "", stages = {} }
    is_begun[matter] = true
    local vote_of = settling.votes(matter, function(other: Holder): string?
        if is_begun[other] or not is(other, "decision") then
            return nil
        end
        return other["Resolved As"] or (other["Final Count"] or count_now(other, is_begun)).outcomes[1]
    end)
    local strength_of = strength.on(terms.method == "AI-majority" and matter.Class == "Ordinary")
    for _, cast in entries(matter, "Ballots") do
        local row: types.Row =
            { voter = cast.key, strength = strength_of(cast.key), vote = vote_of(cast.key) or {} }
        row.remark = if cast.value.how or cast.value.when then settling.described(cast.value) else nil
        table.insert(counted.rows, row)
        if row.vote[1] then
            counted.totals[row.vote[1]] = (counted.totals[row.vote[1]] or 0) + row.strength
        end
    end
    is_begun[matter] = nil
    local options, shown = {}, {}
    for _, option in terms.options do
        -- A candidate who has left is no longer an option.
        if terms.method ~= "instant runoff" or is(find(option), "player") then
            counted.totals[option] = counted.totals[option] or 0
            counted.stages[option] = { counted.totals[option] }
            table.insert(options, option)
            table.insert(shown, `{option} {counted.totals[option]}`)
        end
    end
    counted.tally = table.concat(shown, ", ")
    if #options > 1 and #counted.rows < matter.Quorum then
        counted.outcomes = { "FAILED QUORUM" }
    elseif terms.method == "AI-majority" then
        count_majority(matter, counted)
    elseif terms.method == "instant runoff" then
        count_runoff(options, counted)
    else
        count_plurality(options, counted)
    end
    return counted
end

function counting.count(matter: Holder): Count
    return matter["Final Count"] or count_now(matter, {})
end

function counting.could_vote(matter: Holder, person: Holder): boolean
    local opened = matter.Terms.opened
    return (person.Registered or 0) <= opened
        and (is(person, "player") or (person.Deregistered or 0) >= opened)
end

function counting.absent(matter: Holder): { Holder }
    local absent = {}
    for _, player in members("player") do
        if counting.could_vote(matter, player) and not entry(matter, "Ballots", player) then
            table.insert(absent, player)
        end
    end
    return absent
end

return counting
