--!strict
-- Clause 6: what an adopted proposal can do to assets and switches.

local function each_lot(said: Said, apply: (Lot, string, number) -> ())
    for _, lot: Lot in said.what do
        local asset = lot.asset or hold(`it does not say which kind of {lot.family}`)
        apply(lot, asset, lot.count or hold(`it does not say how many {lot.family}s`))
    end
end

local function owner_of(said: Said): Holder
    return said.from or said.what[1].owner or hold("it does not say whose they are")
end

words {
    name = "players",
    values = { "player", "active player", "first-class player" },
    aliases = {
        players = "player",
        ["active players"] = "active player",
        ["first-class players"] = "first-class player",
    },
}

local function each_of(kind: string): { Holder }
    local found = {}
    for _, player in members(if kind == "active player" then "player" else kind) do
        if kind ~= "active player" or player.Activity == "Active" then
            table.insert(found, player)
        end
    end
    return found
end

local EVERY = "(each|every|all) <every: players>"
local GAINS = "(gains|gain|receives|receive|gets|get|(is|are) [hereby] (granted|awarded|given))"

instruction {
    name = "grant",
    clause = "6",
    help = "Create assets for a player, or for each.",
    example = "Grant Ada 2 C Notes.",
    says = {
        "@create",
        `(grant|award|give) ([to] {EVERY} <what: assets>|<what: assets> to {EVERY})`,
        `^(<to: person>|{EVERY}) {GAINS} <what: assets>`,
    },
    by = "proposal",
    act = function(_, said)
        each_lot(said, function(lot, asset, number)
            local to = said.to or lot.owner
            for _, owner in
                if said.every
                    then each_of(said.every :: any)
                    else { to or hold("it does not say who gains them") }
            do
                grant(owner, asset, number)
            end
        end)
    end,
}

instruction {
    name = "revoke",
    clause = "6",
    help = "Destroy someone's assets.",
    example = "Revoke 2 C Notes from Ada.",
    says = {
        "@destroy",
        "(revoke|remove|confiscate) <what: assets> [from <from: holder>]",
        "^<from: holder> loses <what: assets>",
    },
    by = "proposal",
    act = function(_, said)
        local lot = said.what[1]
        local is_every_one = #said.what == 1 and not (lot.count or lot.owner or said.from)
        for _, holding in
            if is_every_one then owners(lot.asset or lot.family) else settle(owner_of(said), said.what)
        do
            revoke(holding.owner, holding.asset, holding.count)
        end
    end,
}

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

instruction {
    name = "flip for all",
    clause = "6",
    help = "Set a switch of each player.",
    example = "Set each player's Wins to 0.",
    says = {
        `(set|flip|reset|change) ({EVERY}'s <switch: name>|the <switch: name> of {EVERY}) to <value: name>`,
    },
    by = "proposal",
    act = function(proposal, said)
        for _, player in each_of(said.every) do
            flip(proposal, player, said.switch, parse(player, said.switch, said.value))
        end
    end,
}

words {
    name = "shift",
    values = { "increase", "decrease" },
    aliases = {
        raise = "increase",
        increment = "increase",
        lower = "decrease",
        reduce = "decrease",
        decrement = "decrease",
    },
}

instruction {
    name = "shift",
    clause = "6",
    help = "Raise or lower a switch that holds a number.",
    example = "Increase Ada's Wins by 1.",
    says = {
        "<shift: shift> (<holder: holder>'s <switch: name>|the <switch: name> of <holder: holder>)"
            .. " (by <amount: decimal>|[from <former: decimal>] to <value: decimal>)",
    },
    by = "proposal",
    act = function(proposal, said)
        local name = describe(said.switch, said.holder).name
        local present = said.holder[name]
        check(type(present) == "number", `{said.holder}'s {name} is not a number`)
        check((said.former or present) == present, `{said.holder}'s {name} is {present}, not {said.former}`)
        local value = said.value or present + said.amount * (if said.shift == "increase" then 1 else -1)
        flip(proposal, said.holder, name, value)
    end,
}

instruction {
    name = "chokey",
    clause = "6",
    help = "Put a player in the chokey, or let em out.",
    example = "Put Bo in the chokey.",
    says = {
        "(put|place|throw) <jailed: player> (in|into) the chokey",
        "(release|free) <freed: player> from the chokey",
    },
    by = "proposal",
    act = function(proposal, said)
        flip(proposal, said.jailed or said.freed, "Chokey", if said.jailed then "Yes" else "No")
    end,
}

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

return {}
