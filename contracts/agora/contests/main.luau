--!strict
contract {
    title = "Contests",
    interface = 1,
    summary = "Contracts among players, and those of them that award points and Medals.",
    needs = { "players", "offices" },
}

require("./parties")
require("./contestmasters")
require("./points")
require("./medals")
require("./agency")

on {
    name = "office",
    event = "install",
    run = function()
        call("offices.establish", "Notary")
    end,
}

local function described(pact: Holder): any
    local contestmasters = {}
    for _, nomic in nomics() do
        local master = pact[within("Contestmaster", nomic)]
        if master then
            table.insert(
                contestmasters,
                { nomic = nomic, name = master, switch = within("Contestmaster", nomic) }
            )
        end
    end
    return {
        name = pact,
        publicity = pact.Publicity,
        parties = pact.Parties,
        contestmasters = contestmasters,
        medals = count(pact, "Medal"),
    }
end

report {
    name = "contests",
    title = "Contracts and Scores",
    office = "Notary",
    data = function()
        local contracts, scores = {}, {}
        for _, pact in members("contract") do
            table.insert(contracts, described(pact))
        end
        for _, nomic in nomics() do
            for _, player in members(within("player", nomic)) do
                local x, y = count(player, within("X Point", nomic)), count(player, within("Y Point", nomic))
                if x + y > 0 then
                    table.insert(
                        scores,
                        { name = player, nomic = nomic, x = x, y = y, suffix = within("", nomic) }
                    )
                end
            end
        end
        return { contracts = contracts, scores = scores, medals = owners("Medal") }
    end,
}
