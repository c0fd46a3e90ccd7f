--!strict
contract {
    title = "Ribbons",
    interface = 1,
    summary = "Twelve colours of honour, and the win for collecting them all.",
    rule = "Ribbons",
    needs = { "players", "offices" },
}

local COLOURS = {
    "Red",
    "Orange",
    "Green",
    "Cyan",
    "Blue",
    "Black",
    "White",
    "Magenta",
    "Ultraviolet",
    "Violet",
    "Indigo",
    "Yellow",
}

words { name = "ribbon colour", values = COLOURS }
asset { name = "Ribbon", kinds = "ribbon colour", owners = { "citizen" }, fixed = true }

on {
    name = "office",
    event = "install",
    run = function()
        call("offices.establish", "Tailor")
    end,
}

local function earn(player: Holder, colour: string)
    if is(player, "citizen") and count(player, `{colour} Ribbon`) == 0 then
        grant(player, `{colour} Ribbon`)
    end
end

offer {
    name = "earn",
    run = function(player: Holder, colour: string)
        check(not is(caller(), "contract"), "only the rules award Ribbons")
        earn(player, colour)
    end,
}

on {
    name = "white",
    event = "registered",
    run = function(registration)
        if registration.first and registration.nomic == nomics()[1] then
            earn(registration.person, "White")
        end
    end,
}

on {
    name = "ultraviolet",
    event = "won",
    run = function(win)
        earn(win.winner, "Ultraviolet")
    end,
}

action {
    name = "win by renaissance",
    rule = "Winning",
    clause = "3",
    help = "Destroy one Ribbon of each colour, and win.",
    example = "I destroy one Ribbon of each colour to win the game.",
    says = {
        "(destroy|spend) (one|a) (Ribbon of each (colour|color)|of each [colour of|color of] Ribbon) [[in order] to win [the game]]",
        "win [the game] by renaissance",
    },
    by = "citizen",
    act = function(player)
        local missing: { string } = {}
        for _, colour in COLOURS do
            if count(player, `{colour} Ribbon`) == 0 then
                table.insert(missing, colour)
            else
                revoke(player, `{colour} Ribbon`)
            end
        end
        check(#missing == 0, `{player} still lacks these Ribbons: {table.concat(missing, ", ")}`)
        call("players.win", player, "with a Ribbon of every colour")
    end,
}

report {
    name = "ribbons",
    title = "Ribbons",
    office = "Tailor",
    data = function()
        local rows, row = {}, nil :: any
        for _, holding in owners("Ribbon") do
            if not row or row.name ~= holding.owner then
                row = { name = holding.owner, ribbons = {} }
                table.insert(rows, row)
            end
            table.insert(row.ribbons, { colour = holding.kind, count = holding.count })
        end
        return { colours = COLOURS, owners = rows }
    end,
}
