--!strict
-- Deciding a vote by a rule's own words, and telling the rules that it has closed.

local closing = {}

-- `needed` is "all of the players", "more than 1/2 of the votes cast" or "at least 3". Nil if it is none of those.
function closing.meets(needed: string, number: number, players: number, cast: number): boolean?
    local whole = if needed:match("the players$") then players else cast
    local compare, above, below = needed:match("^(%a+ %a+) ([%d.]+)/([%d.]+) of ")
    local lead = compare and number * (tonumber(below) or 1) - whole * (tonumber(above) or 1)
    local count, rest = needed:match("^at least (%d+)(.*)$")
    if lead then
        return number > 0 and (lead > 0 or lead == 0 and compare == "at least")
    elseif rest == "" or rest == ", and more than those against" then
        return number >= (tonumber(count) or 0) and (rest == "" or number * 2 > cast)
    end
    return if needed:match("^all of ") then number > 0 and number >= whole else nil
end

-- Declares a setting of that form.
function closing.setting(name: string, help: string, secured: number?)
    setting {
        name = name,
        type = "text",
        secured = secured,
        help = `{help} Write "more than 1/2 of the votes cast", "all of the players" or "at least 3".`,
        accepts = function(needed)
            return closing.meets(needed, 0, 0, 0) ~= nil
        end,
    }
end

-- Before the proposal takes effect, so that no rule rewards its own adoption.
function closing.announce(
    proposal: Holder,
    adopted: boolean,
    electorate: { Holder },
    vote_of: (Holder) -> string?
)
    local sides: { [string]: { Holder } } = { FOR = {}, AGAINST = {}, voters = {}, absent = {} }
    for _, player in electorate do
        local option = vote_of(player)
        table.insert(sides[if option then "voters" else "absent"], player)
        if option == "FOR" or option == "AGAINST" then
            table.insert(sides[option], player)
        end
    end
    emit("vote closed", {
        proposal = proposal,
        number = tonumber(proposal.name:match("%d+")) or 0,
        adopted = adopted,
        supporters = sides.FOR,
        opponents = sides.AGAINST,
        voters = sides.voters,
        absent = sides.absent,
    })
end

return closing
