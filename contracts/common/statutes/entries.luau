--!strict
-- Changes to switches and assets. Before each, a listener to "state change" may refuse it.

local function count_in(lot: Lot): (string, number)
    if lot.asset == nil or lot.count == nil then
        hold(`it does not say exactly which {lot.family}, and how many`)
    end
    return lot.asset :: string, lot.count :: number
end

local function owner_of(lot: Lot, stated: Holder?): Holder
    return stated or lot.owner or hold("it does not say whose they are")
end

instruction {
    name = "set",
    says = { "@flip" },
    example = "Set Ada's Focus to 9.",
    act = function(instrument, said)
        -- Otherwise a text could step round what its class may do to rules.
        check(
            not is(said.holder, "rule"),
            "a rule changes only by being enacted, amended, retitled or repealed"
        )
        emit("state change", { instrument = instrument, holder = said.holder, switch = said.switch })
        said.holder[said.switch] = said.value
    end,
}

instruction {
    name = "grant",
    says = { "@create" },
    example = "Grant Ada 3 Coins.",
    act = function(instrument, said)
        for _, lot in said.what do
            emit("state change", { instrument = instrument, family = lot.family })
            grant(owner_of(lot, said.to), count_in(lot))
        end
    end,
}

instruction {
    name = "revoke",
    says = { "@destroy" },
    example = "Revoke 3 Coins from Ada.",
    act = function(instrument, said)
        for _, lot in said.what do
            local owner = owner_of(lot, said.from)
            emit("state change", { instrument = instrument, family = lot.family })
            for _, holding in settle(owner, { lot }) do
                revoke(owner, holding.asset, holding.count)
            end
        end
    end,
}

return nil
