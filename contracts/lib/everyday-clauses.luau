--!strict
-- Clauses that give, take and set in everyday words: "Give everyone 2 Gnomes", "Bo loses 2 HP".

export type Game = {
    -- The clause of the game's text, for receipts, and the class of instrument that may do these things.
    clause: string?,
    by: string?,
    -- The players of a kind: "player", "active player" or "first-class player".
    players: (kind: string) -> { Holder },
    flip: (instrument: Holder, holder: Holder, switch: string, value: any) -> (),
    -- It may stop the step, before assets of the family are created or destroyed.
    permit: ((instrument: Holder, family: string) -> ())?,
}

local EVERY = "((each|every|all) [of] [the] <every: players>|<all: everyone>)"
local WHO = "(<holder: holder>|" .. EVERY .. ")"
local GAINS = "[each] [hereby] (gains|receives|gets|earns|(is|are) [hereby|each] (granted|awarded|given))"
local GIVE, TAKE = "(grant|award|give)", "(revoke|remove|confiscate|take|deduct|subtract)"
local POINTS = "<amount: decimal> [more|extra] <switch: name>"
local SWITCH = "(" .. WHO .. "'s <switch: name>|the <switch: name> of " .. WHO .. "|<bare: words>)"

local everyday = {}

function everyday.declare(game: Game)
    words {
        name = "players",
        values = { "player", "active player", "first-class player" },
        aliases = {
            players = "player",
            ["active players"] = "active player",
            ["first-class players"] = "first-class player",
        },
    }
    words { name = "everyone", values = { "everyone", "everybody" } }
    words { name = "scale", values = { "double", "halve" } }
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

    local function whom(said: any): { Holder }
        if said.every or said.all then
            return game.players(said.every or "player")
        end
        local holder = said.holder or said.to or said.from or said.what and said.what[1].owner
        return { holder or said.bare and describe(said.bare).holder or hold("it does not say whom it is for") }
    end

    local function clause(
        name: string,
        help: string,
        example: string,
        says: { string },
        act: (Holder, any) -> ()
    )
        instruction {
            name = name,
            clause = game.clause,
            by = game.by,
            help = help,
            example = example,
            says = says,
            act = act,
        }
    end

    local function permit(instrument: Holder, lots: { Lot })
        for _, lot in if game.permit then lots else {} do
            (game.permit :: any)(instrument, lot.family)
        end
    end

    clause("grant", "Create assets for a player, or for each.", "Give everyone 2 Coins.", {
        "@create",
        GIVE .. " ([to] " .. WHO .. " <what: assets>|<what: assets> to " .. WHO .. ")",
        "^" .. WHO .. " " .. GAINS .. " <what: assets>",
    }, function(instrument, said)
        permit(instrument, said.what)
        for _, lot: Lot in said.what do
            local asset = lot.asset or hold(`it does not say which kind of {lot.family}`)
            for _, owner in if lot.owner and not (said.to or said.holder) then { lot.owner } else whom(said) do
                grant(owner, asset, lot.count or hold(`it does not say how many {lot.family}s`))
            end
        end
    end)

    clause("revoke", "Destroy someone's assets.", "Revoke 2 Coins from Ada.", {
        "@destroy",
        "(revoke|remove|confiscate) <what: assets>",
        TAKE .. " [away] <what: assets> [away] from " .. WHO,
        "^" .. WHO .. " [each] [hereby] loses <what: assets>",
    }, function(instrument, said)
        permit(instrument, said.what)
        local lot = said.what[1]
        local is_every_one = #said.what == 1
            and not (lot.count or lot.owner or said.from or said.holder or said.every or said.all)
        for _, holding in if is_every_one then owners(lot.asset or lot.family) else {} do
            revoke(holding.owner, holding.asset, holding.count)
        end
        for _, owner in if is_every_one then {} else whom(said) do
            local has_none = (said.every or said.all)
                and not lot.count
                and count(owner, lot.asset or lot.family) == 0
            for _, holding in if has_none then {} else settle(owner, said.what) do
                revoke(holding.owner, holding.asset, holding.count)
            end
        end
    end)

    local function shift(instrument: Holder, said: any, way: string)
        for _, holder in whom(said) do
            local name = describe(said.switch or said.bare, holder).name
            local present = holder[name]
            check(type(present) == "number", `{holder}'s {name} is not a number`)
            check((said.former or present) == present, `{holder}'s {name} is {present}, not {said.former}`)
            local scaled = if way == "double" then present * 2 else present / 2
            local shifted = said.amount and present + said.amount * (if way == "increase" then 1 else -1)
            game.flip(instrument, holder, name, said.value or shifted or scaled)
        end
    end

    clause("shift", "Raise or lower a switch that holds a number.", "Increase Ada's Wins by 1.", {
        "<shift: shift> " .. SWITCH .. " (by <amount: decimal>|[from <former: decimal>] to <value: decimal>)",
        "<scale: scale> " .. SWITCH,
    }, function(instrument, said)
        shift(instrument, said, said.shift or said.scale)
    end)

    clause("gain", "Add to a switch that holds a number.", "Ada gains 2 Wins.", {
        GIVE .. " (" .. WHO .. " " .. POINTS .. "|" .. POINTS .. " to " .. WHO .. ")",
        "^" .. WHO .. " " .. GAINS .. " " .. POINTS,
        "add <amount: decimal> to " .. SWITCH,
    }, function(instrument, said)
        shift(instrument, said, "increase")
    end)

    clause("lose", "Take from a switch that holds a number.", "Ada loses 2 Wins.", {
        TAKE .. " [away] " .. POINTS .. " [away] from " .. WHO,
        "^" .. WHO .. " [each] [hereby] loses " .. POINTS,
    }, function(instrument, said)
        shift(instrument, said, "decrease")
    end)

    clause("flip for all", "Set a switch of each player.", "Set everyone's Wins to 0.", {
        "(set|flip|reset|change) ("
            .. EVERY
            .. "'s <switch: name>|the <switch: name> of "
            .. EVERY
            .. ") to <value: name>",
        "^" .. SWITCH .. " [hereby] (becomes|is now) <value: name>",
    }, function(instrument, said)
        for _, holder in whom(said) do
            local name = said.switch or said.bare
            game.flip(instrument, holder, name, parse(holder, name, said.value))
        end
    end)
end

return everyday
