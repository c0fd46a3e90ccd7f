--!strict
-- Which votes can be cast, and which count.

local activity = require("./activity")
local Game: Holder = "Game" :: any

switch { name = "Emperor", of = "game", type = "player" }

local votes = {}

-- "FOR", "AGAINST" or nil.
function votes.emperors(matter: Holder): string?
    local emperor = Game.Emperor
    local option = emperor and emperor.Activity == "Active" and (matter.Ballots or {})[emperor]
    return if option == "FOR" or option == "AGAINST" then option else nil
end

function votes.count(matter: Holder): { [string]: number }
    local ballots, emperors = matter.Ballots or {}, votes.emperors(matter)
    local counts: { [string]: number } = { FOR = 0, AGAINST = 0 }
    for _, player in activity.active() do
        local option = if ballots[player] == "DEFERENTIAL" then emperors else ballots[player]
        if option then
            counts[option] += 1
        end
    end
    return counts
end

on {
    name = "the count",
    event = "counting",
    run = function(event)
        return votes.count(event.matter)
    end,
}

on {
    name = "casting",
    event = "voted",
    run = function(event)
        local player, matter, option = event.actor, event.matter, event.option
        local is_own_proposal = is(matter, "proposal") and matter.Author == player
        check(matter.Status == "Pending" or matter.Status == "Active", `{matter} is {matter.Status}`)
        check(not (Game.Hiatus and is(matter, "proposal")), "the game is in Hiatus")
        if option == "DEFERENTIAL" then
            check(Game.Emperor, "there is no Emperor to defer to")
            check(Game.Emperor ~= player, "the Emperor cannot vote DEFERENTIAL")
            check(not is_own_proposal, "a proposal's author cannot vote DEFERENTIAL on it")
        else
            check(option == "FOR" or option == "AGAINST", "a vote is FOR, AGAINST or DEFERENTIAL")
        end
        if is_own_proposal and option == "AGAINST" then
            matter.Status = "Self-Killed"
        end
        activity.stir(player)
    end,
}

action {
    name = "retract",
    says = { "@retract", "@withdraw" },
    clause = "Voting",
    unlisted = true,
    by = "player",
    tags = { "vote" },
    act = function()
        fail(
            "nothing can be withdrawn: a later vote replaces an earlier one, and its author's AGAINST kills a proposal"
        )
    end,
}

return votes
