--!strict
-- What several of the cycle's rules share.

local common = {}

local Game: Holder = "Game" :: any
common.Game = Game

function common.in_force(rule: string): boolean
    return call("statutes.in_force", rule)
end

function common.require_reputable(player: Holder)
    check(player.Reputable, `{player} is not yet reputable`)
end

-- What each player has done since the phase began.
switch { name = "Done This Phase", of = "player", type = "list of text", internal = true }

function common.once_a_phase(player: Holder, deed: string)
    local done = player["Done This Phase"]
    check(not table.find(done, deed), `{player} can {deed} only once a phase`)
    table.insert(done, deed)
    player["Done This Phase"] = done
end

function common.clear(switch: string)
    for _, holder in flipped(switch) do
        holder[switch] = nil
    end
end

function common.destroy_all(asset: string)
    for _, holding in owners(asset) do
        revoke(holding.owner, holding.asset, holding.count)
    end
end

return common
