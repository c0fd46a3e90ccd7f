--!strict
-- What an adopted proposal can do to assets and switches, in either of Agora's games. It is clause 6 of each.

local everyday = require("lib/everyday-clauses")

local function each_lot(said: Said, apply: (Lot, string, number) -> ())
    for _, lot: Lot in said.what do
        local asset = lot.asset or hold(`it does not say which kind of {lot.family}`)
        apply(lot, asset, lot.count or hold(`it does not say how many {lot.family}s`))
    end
end

local function owner_of(said: Said): Holder
    return said.from or said.what[1].owner or hold("it does not say whose they are")
end

local function each_of(kind: string): { Holder }
    local found = {}
    local has_classes = meaning("first-class player").class ~= nil
    for _, player in members(if kind == "first-class player" and has_classes then kind else "player") do
        if kind ~= "active player" or player.Activity == "Active" then
            table.insert(found, player)
        end
    end
    return found
end

instruction {
    name = "transfer",
    clause = "6",
    help = "Move assets from one owner to another.",
    example = "Transfer 2 C Notes from Ada to Bo.",
    says = { "@transfer" },
    by = "proposal",
    act = function(_, said)
        if said.from or said.what[1].owner then
            for _, holding in settle(owner_of(said), said.what) do
                transfer(holding.owner, said.to, holding.asset, holding.count)
            end
        else
            -- A proposal owns nothing, so what it gives is new.
            each_lot(said, function(_, asset, number)
                grant(said.to, asset, number)
            end)
        end
    end,
}

local function flip(proposal: Holder, holder: Holder, name: string, value: any)
    local described = describe(name, holder)
    if is(holder, "rule") then
        call("rules.flip", proposal, holder, described.name, value)
        return
    end
    local needed = described.secured or 0
    check(
        proposal.Power >= needed,
        `{name} is secured at power {needed}, and {proposal} has only {proposal.Power}`
    )

    holder[described.name] = value
    if described.setting then
        emit("contract amended", { contract = described.contract, instrument = proposal })
    end
end

offer {
    name = "flip",
    rules_only = true,
    run = function(proposal: Holder, holder: Holder, name: string, value: any)
        flip(proposal, holder, name, value)
    end,
}

instruction {
    name = "flip",
    clause = "6",
    help = "Set a switch, or a contract's setting.",
    example = "Set Ada's Wins to 3.",
    says = { "@flip" },
    by = "proposal",
    act = function(proposal, said)
        flip(proposal, said.holder, said.switch, said.value)
    end,
}

everyday.declare { clause = "6", by = "proposal", players = each_of, flip = flip }

instruction {
    name = "deregister",
    clause = "6",
    help = "Deregister a player.",
    example = "Deregister Bo.",
    says = { "deregister <who: each player>" },
    by = "proposal",
    act = function(proposal, said)
        flip(proposal, said.who, "Citizenship", "Unregistered")
    end,
}

return { flip = flip }
