--!strict
contract {
    title = "Assets",
    interface = 1,
    summary = "Giving assets away, destroying them, and clearing out the Lost and Found.",
    rule = "Assets",
    needs = { "players" },
}

setting {
    name = "Salvage Objections",
    default = 1,
    min = 1,
    help = "How many objections stop a player from moving or destroying what is in the Lost and Found.",
}

local function source(actor: Holder, said: Said): Holder
    return said.from or said.what[1].owner or actor
end

local function is_lost(owner: Holder): boolean
    return owner == named("Lost and Found")
end

local function salvage(actor: Holder, said: Said): { Way }?
    if is_lost(source(actor, said)) then
        return { { method = "objection", n = this()["Salvage Objections"] } }
    end
    return nil
end

-- What the actor means, if it is e who may dispose of it.
local function disposed(actor: Holder, said: Said, verb: string): { Holding }
    local owner = source(actor, said)
    if is_lost(owner) then
        check(is(actor, "citizen"), `only a player can {verb} what is in the Lost and Found`)
    else
        check(owner == actor, `only {owner} can {verb} {owner}'s assets`)
    end
    for _, lot: Lot in said.what do
        check(lot.count ~= 0, `there is nothing to {verb}; name one or more`)
    end
    return settle(owner, said.what)
end

action {
    name = "transfer",
    clause = "1",
    help = "Give away liquid assets of your own.",
    example = "I transfer 2 Lotto Tickets numbered 101 to Bo.",
    says = { "@transfer" },
    dependent = salvage,
    act = function(actor, said)
        local owner = source(actor, said)
        for _, lot: Lot in said.what do
            local kind = traits(lot.asset or lot.family)
            check(
                is_lost(owner) or not (kind and kind.fixed),
                `{lot.family}s are fixed, so they cannot be transferred`
            )
        end
        check(said.to ~= owner, `{owner} cannot transfer assets to emself; name another recipient`)
        for _, holding in disposed(actor, said, "transfer") do
            transfer(owner, said.to, holding.asset, holding.count)
        end
    end,
}

action {
    name = "destroy",
    clause = "2",
    help = "Destroy assets of your own, for nothing in return.",
    example = "I destroy one C Note.",
    says = { "@destroy" },
    dependent = salvage,
    act = function(actor, said)
        for _, holding in disposed(actor, said, "destroy") do
            local kind = traits(holding.asset)
            check(
                not (kind and kind.indestructible),
                `{holding.family}s are destroyed only as their own rules say`
            )
            revoke(holding.owner, holding.asset, holding.count)
        end
    end,
}
