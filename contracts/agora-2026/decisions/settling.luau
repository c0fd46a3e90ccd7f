--!strict
-- Rule 2127: what each ballot comes to, once its endorsements and conditions are settled.

local types = require("./types")

type Ballot = types.Ballot
-- Nil is a vote that cannot be settled.
type Vote = { string }?

local OPPOSITE = { FOR = "AGAINST", AGAINST = "FOR" }

local settling = {}

-- Whom "the author" or "the Notary" stands for. False is a known role that nobody has.
function settling.person_in(role: string, matter: Holder): any
    local noun = role:lower():gsub("^the ", ""):gsub("^its ", "")
    if noun == "author" or noun == "proposer" then
        return matter.Terms.method == "AI-majority" and matter.Author or false
    end
    local office = find(role, "office")
    if office and is(office, "office") then
        return office.Holder or false
    end
    local person = find(role, "person")
    return if is(person, "person") then person else nil
end

function settling.described(ballot: Ballot): string
    if ballot.how then
        return `to {ballot.how:lower()} {ballot.voter or ballot.role}`
    elseif ballot.ranking then
        return `[{table.concat(ballot.ranking, ", ")}]`
    elseif ballot.option then
        return ballot.option
    end
    local otherwise = if ballot["else"] then settling.described(ballot["else"] :: any) else "PRESENT"
    return `{settling.described(ballot["then"])} if {ballot.when.said}, and otherwise {otherwise}`
end

-- Gives a function from a voter to eir vote. `outcome_of` gives that of another decision, if it can be told.
function settling.votes(matter: Holder, outcome_of: (Holder) -> string?): (Holder) -> Vote
    local votes: { [Holder]: Vote }, is_begun: { [Holder]: boolean } = {}, {}
    local vote_of: (Holder) -> Vote

    local function is_met(test: any, voter: Holder): boolean?
        local met: boolean?
        if test.joined then
            local first, second = is_met(test.first, voter), is_met(test.second, voter)
            local decisive = test.joined == "or"
            if first == decisive or second == decisive then
                met = decisive
            elseif first ~= nil and second ~= nil then
                met = not decisive
            end
        elseif test.matter then
            local outcome = outcome_of(test.matter :: any)
            met = outcome and outcome == test.outcome
        elseif test.words then
            met = holds(test.words :: any, voter)
        else
            local other = test.voter or settling.person_in(test.role, matter)
            met = other and entry(matter, "Ballots", other) ~= nil or false
            if met and test.option then
                local vote = vote_of(other)
                met = vote and (vote[1] or "PRESENT") == test.option
            end
        end
        return if met == nil then nil else met ~= (test.is_denied == true)
    end

    local function settle(ballot: Ballot, voter: Holder): Vote
        if ballot.when then
            local met = is_met(ballot.when, voter)
            if met == nil then
                return nil
            end
            return settle(ballot[if met then "then" else "else"] or { option = "PRESENT" }, voter)
        elseif ballot.how then
            local other = ballot.voter or settling.person_in(ballot.role, matter)
            -- Rule 2127 takes the vote that the other's ballot specifies, and with no ballot that is none.
            local vote = if other and entry(matter, "Ballots", other) then vote_of(other) else {}
            return if vote and ballot.how == "DENOUNCE" then { OPPOSITE[vote[1]] } else vote
        elseif ballot.ranking then
            local ranking = {}
            for _, item: any in ballot.ranking do
                local endorsed = ballot.endorses and ballot.endorses[item]
                for _, option in if endorsed then vote_of(endorsed) or {} else { item } do
                    table.insert(ranking, option)
                end
            end
            return ranking
        end
        return if ballot.option == "PRESENT" then {} else { ballot.option :: any }
    end

    -- In a loop it comes back to a vote that is begun and not yet known, so none of the loop is settled.
    function vote_of(voter: Holder): Vote
        local ballot = entry(matter, "Ballots", voter)
        if ballot and not is_begun[voter] then
            is_begun[voter] = true
            votes[voter] = settle(ballot, voter)
        end
        return votes[voter]
    end
    return vote_of
end

return settling
