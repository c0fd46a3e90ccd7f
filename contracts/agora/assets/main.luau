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

switch {
    name = "Drawing",
    of = "contract",
    values = { "Unstated", "Nobody", "Parties", "Players" },
    default = "Unstated",
    help = "Whom its text lets transfer or destroy its assets.",
}
switch { name = "Drawers", of = "contract", type = "list of person", help = "Who else may do so." }

-- Nil if only the contract's text can tell.
local function may_draw(person: Holder, pact: Holder): boolean?
    local right, own = pact.Drawing, installed(this())
    if table.find(pact.Drawers, person) or right == "Parties" and is(person, `party to {pact}`) then
        return true
    elseif right == "Unstated" or right == "Parties" and own and own.followed then
        -- An office that is kept alone may not know the parties.
        return nil
    end
    return right == "Players" and is(person, "player")
end

offer { name = "may_draw", run = may_draw }

local function source(actor: Holder, said: Said): Holder
    return said.from or said.what[1].owner or actor
end

local function is_lost(owner: Holder): boolean
    return owner == named("Lost and Found")
end

local function salvage(actor: Holder, said: Said): { Way }?
    if not is_lost(source(actor, said)) then
        return nil
    end
    local ways: { Way } = { { method = "objection", n = this()["Salvage Objections"] } }
    local executor = find("Executor")
    if executor and meaning("office").class and is(executor, "office") and executor.Holder == actor then
        table.insert(ways, { method = "announcement" } :: Way)
    end
    return ways
end

-- What the actor means, if it is e who may dispose of it.
local function disposed(actor: Holder, said: Said, verb: string): { Holding }
    local owner = source(actor, said)
    if is_lost(owner) then
        check(is(actor, "citizen"), `only a player can {verb} what is in the Lost and Found`)
        if (said.method or "announcement") == "announcement" then
            hold("the officer must judge whether the Executor's regulations allow that")
        end
    elseif not (is(owner, "contract") and may_draw(actor, owner)) then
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

local EVERYTHING =
    "(all [of] my [liquid|transferable] (assets|possessions|holdings)|(everything|all) [that] I (own|have))"

action {
    name = "transfer everything",
    clause = "1",
    help = "Give away all of your liquid assets.",
    example = "I transfer all my assets to Bo.",
    says = { `(transfer|give) {EVERYTHING} to <to: holder>`, `give <to: holder> {EVERYTHING}` },
    act = function(actor, said)
        check(said.to ~= actor, `{actor} cannot transfer assets to emself; name another recipient`)
        for _, holding in holdings(actor) do
            local kind = traits(holding.asset)
            if kind and not kind.fixed then
                if not may_own(said.to, holding.asset) then
                    hold(`{said.to} cannot own {holding.asset}, so the act must name what is transferred`)
                end
                emit("moving", { from = actor, to = said.to, asset = holding.asset, count = holding.count })
                transfer(actor, said.to, holding.asset, holding.count)
            end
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
