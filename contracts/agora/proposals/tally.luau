--!strict
-- Counts a decision's ballots as they stand. It changes nothing.

local closing = require("lib/closing")
local limits = require("./limits")

-- How many could vote when voting opened, and the proposal whose Electorate says who.
export type Roll = { keeper: Holder, ordinary: number, democratic: number }
-- As e was when voting opened.
export type Voter = { weight: number, first_class: boolean }
export type Ballot = { option: string, count: number, target: Holder? }
export type Votes = { FOR: number, AGAINST: number, PRESENT: number }
export type Row = { voter: Holder, limit: number, votes: Votes, follows: string? }
export type Count = { rows: { Row }, eligible: number, total: Votes, quorum: number }

local OPPOSITE = { FOR = "AGAINST", AGAINST = "FOR", PRESENT = "PRESENT" }

local tally = {}

function tally.voter(proposal: Holder, person: Holder): Voter?
    local roll: Roll? = proposal.Roll
    return roll and entry(roll.keeper, "Electorate", person)
end

-- Nil for someone who is not eligible.
function tally.limit(proposal: Holder, person: Holder): number?
    local voter = tally.voter(proposal, person)
    if not voter then
        return nil
    elseif proposal.Class == "Democratic" then
        return if voter.first_class then 1 else nil
    end
    return math.min(voter.weight + (entry(proposal, "Bought", person) or 0), limits.cap())
end

-- How many have a limit above 0.
local function eligible(proposal: Holder): number
    local roll: Roll = proposal.Roll
    if proposal.Class == "Democratic" then
        return roll.democratic
    end
    local number = roll.ordinary
    for _, bought in entries(proposal, "Bought") do
        number += if (tally.voter(proposal, bought.key) :: Voter).weight == 0 then 1 else 0
    end
    return if limits.cap() > 0 then number else 0
end

function tally.most_common(votes: Votes): string
    if votes.FOR > math.max(votes.AGAINST, votes.PRESENT) then
        return "FOR"
    end
    return if votes.AGAINST > math.max(votes.FOR, votes.PRESENT) then "AGAINST" else "PRESENT"
end

-- Gives a function from a voter to eir valid votes.
local function counter(cast: { [Holder]: { Ballot } }, limit_of: { [Holder]: number }): (Holder) -> Row
    local function depends(voter: Holder, on: Holder, seen: { [Holder]: boolean }): boolean
        if voter == on or seen[voter] then
            return voter == on
        end
        seen[voter] = true
        local room = limit_of[voter] or 0
        for _, ballot in cast[voter] or {} do
            if room > 0 and ballot.target and depends(ballot.target, on, seen) then
                return true
            end
            room -= ballot.count
        end
        return false
    end

    local rows: { [Holder]: Row } = {}
    local function row_of(voter: Holder): Row
        if rows[voter] then
            return rows[voter]
        end
        local row: Row =
            { voter = voter, limit = limit_of[voter] or 0, votes = { FOR = 0, AGAINST = 0, PRESENT = 0 } }
        rows[voter] = row
        local room, votes = row.limit, row.votes :: any
        for _, ballot in cast[voter] or {} do
            local option: string, target: Holder? = ballot.option, ballot.target
            -- A ballot that turns on itself cannot be settled, so it is invalid.
            if room == 0 or (target and depends(target, voter, {})) then
                continue
            elseif target then
                local followed = tally.most_common(row_of(target).votes)
                row.follows = `{option:lower()}s {target}`
                option = if option == "ENDORSE" then followed else OPPOSITE[followed]
            end
            votes[option] += math.min(ballot.count, room)
            room -= math.min(ballot.count, room)
        end
        return row
    end
    return row_of
end

function tally.count(proposal: Holder): Count
    local cast: { [Holder]: { Ballot } }, limit_of: { [Holder]: number } = {}, {}
    local ballots, voters = entries(proposal, "Ballots"), eligible(proposal)
    for _, own in ballots do
        cast[own.key], limit_of[own.key] = own.value, tally.limit(proposal, own.key) or 0
    end
    local share = math.ceil(voters / this()["Quorum Divisor"])
    local counted: Count = {
        rows = {},
        eligible = voters,
        total = { FOR = 0, AGAINST = 0, PRESENT = 0 },
        quorum = math.min(voters, math.max(this()["Least Quorum"], share)),
    }
    local needed = this().Quorum
    if needed then
        counted.quorum = 0
        while counted.quorum < voters and not closing.meets(needed, counted.quorum, voters, voters) do
            counted.quorum += 1
        end
    end
    local row_of, total = counter(cast, limit_of), counted.total
    for _, own in ballots do
        local row = row_of(own.key)
        if row.votes.FOR + row.votes.AGAINST + row.votes.PRESENT > 0 then
            table.insert(counted.rows, row)
            total.FOR += row.votes.FOR
            total.AGAINST += row.votes.AGAINST
            total.PRESENT += row.votes.PRESENT
        end
    end
    return counted
end

-- Those who could vote, and have no valid ballot.
function tally.absent(proposal: Holder, counted: Count): { Holder }
    local absent: { any }, has_voted = {}, {} :: { [Holder]: boolean }
    for _, row in counted.rows do
        has_voted[row.voter] = true
    end
    for _, voter in entries(proposal.Roll.keeper, "Electorate") do
        if not has_voted[voter.key] and (tally.limit(proposal, voter.key) or 0) > 0 then
            table.insert(absent, voter.key)
        end
    end
    return absent
end

function tally.outcome(proposal: Holder, counted: Count): string
    local total = counted.total
    if proposal.Decided then
        return proposal.Decided
    elseif #counted.rows < counted.quorum then
        return "Failed Quorum"
    end
    -- In whole tenths, so that exactly 17 to 10 passes at 1.7.
    local passes = total.FOR > total.AGAINST
        and 10 * total.FOR >= math.round(proposal.AI * 10) * total.AGAINST
    local needed = this().Majority
    if needed then
        local heads: { [string]: number } = { FOR = 0, AGAINST = 0 }
        for _, row in counted.rows do
            local side = tally.most_common(row.votes) or ""
            heads[side] = (heads[side] or 0) + 1
        end
        local sides = if needed:match("cast$") then total else heads
        -- A higher index buys power, so it must still be met.
        passes = closing.meets(needed, sides.FOR, counted.eligible, sides.FOR + sides.AGAINST) == true
            and (passes or proposal.AI == 1)
    end

    return if passes then "Adopted" else "Rejected"
end

function tally.summary(counted: Count): string
    local total = counted.total
    return `FOR {total.FOR}, AGAINST {total.AGAINST}, PRESENT {total.PRESENT};`
        .. ` voters {#counted.rows}, quorum {counted.quorum}`
end

return tally
