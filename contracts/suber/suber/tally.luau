--!strict
-- Counts the votes on a proposal as they stand. It changes nothing.

local closing = require("lib/closing")

export type Count = {
    FOR: number,
    AGAINST: number,
    PRESENT: number,
    missing: number,
    electorate: { Holder },
    absent: { Holder },
}

local tally = {}

function tally.count(proposal: Holder): Count
    local count: any = { FOR = 0, AGAINST = 0, PRESENT = 0, missing = 0, electorate = {}, absent = {} }
    local has_author = this()["Author's Vote"] ~= "None"
    for _, player in members("player") do
        local option = entry(proposal, "Ballots", player)
        if
            (option or player.Activity == "Active" and player.Votes > 0)
            and (has_author or player ~= proposal.Author)
        then
            table.insert(count.electorate, player)
            if not option then
                table.insert(count.absent, player)
            end
            count[option or "missing"] += player.Votes
        end
    end
    return count
end

local function with_missing(count: Count, option: string): Count
    local filled: any = table.clone(count)
    if option ~= "Ignored" then
        filled[if option == "Abstention" then "PRESENT" else option] += count.missing
    end
    filled.missing = 0
    return filled
end

function tally.is_unanimous(count: Count): boolean
    return count.FOR > 0 and count.AGAINST + count.PRESENT + count.missing == 0
end

-- Nil where no rule that runs says what the count comes to.
local function passes(proposal: Holder, count: Count): boolean?
    local needed, all = this().Majority, count.FOR + count.AGAINST + count.PRESENT + count.missing
    if proposal["Needs Unanimity"] then
        return tally.is_unanimous(count)
    elseif needed then
        return closing.meets(needed, count.FOR, all, count.FOR + count.AGAINST)
    end
    return if tally.is_unanimous(count) then true elseif count.FOR == 0 then false else nil
end

function tally.outcome(proposal: Holder, count: Count): boolean?
    local quorum, heads = this().Quorum, #count.electorate
    local is_cast_for_them = this()["Missing Vote"] == "FOR" or this()["Missing Vote"] == "AGAINST"
    local present = if is_cast_for_them then heads else heads - #count.absent
    if quorum and not closing.meets(quorum, present, heads, heads) then
        return false
    end
    return passes(
        proposal,
        if proposal["Needs Unanimity"] then count else with_missing(count, this()["Missing Vote"])
    )
end

function tally.is_certain(proposal: Holder, count: Count): boolean
    local best, worst =
        passes(proposal, with_missing(count, "FOR")), passes(proposal, with_missing(count, "AGAINST"))
    return best ~= nil and best == worst and tally.outcome(proposal, count) == best
end

function tally.summary(count: Count): string
    local rest = `{if count.PRESENT > 0 then `, abstaining {count.PRESENT}` else ""}`
    return `FOR {count.FOR}, AGAINST {count.AGAINST}{rest}{if count.missing > 0
        then `, not voting {count.missing}`
        else ""}`
end

return tally
