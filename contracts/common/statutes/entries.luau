--!strict
-- Changes to switches and assets. Before each, a listener to "state change" may refuse it.

local everyday = require("lib/everyday-clauses")

local function flip(instrument: Holder, holder: Holder, switch: string, value: any)
    -- Otherwise a text could step round what its class may do to rules.
    check(not is(holder, "rule"), "a rule changes only by being enacted, amended, retitled or repealed")
    local name = describe(switch, holder).name
    emit("state change", { instrument = instrument, holder = holder, switch = name })
    holder[name] = value
end

instruction {
    name = "set",
    says = { "@flip" },
    example = "Set Ada's Focus to 9.",
    act = function(instrument, said)
        flip(instrument, said.holder, said.switch, said.value)
    end,
}

everyday.declare {
    players = function(kind)
        return if kind == "player" then members("player") else hold(`the game knows no {kind}`)
    end,
    flip = flip,
    permit = function(instrument, family)
        emit("state change", { instrument = instrument, family = family })
    end,
}

return nil
