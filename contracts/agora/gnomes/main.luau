--!strict
contract {
    title = "Gnomes",
    interface = 1,
    summary = "A second currency, in eight types, which the officer grants.",
    rule = "Gnomes",
    needs = { "players", "offices" },
}

local TYPES = { "Water", "Earth", "Grain", "Summer", "Herb", "Air", "Fire", "Alien" }

words { name = "gnome type", values = TYPES }
asset { name = "Gnome", kinds = "gnome type", owners = { "citizen" }, fixed = true }

on {
    name = "office",
    event = "install",
    run = function()
        call("offices.establish", "Gardener")
    end,
}

report {
    name = "gnomes",
    title = "Gnomes",
    office = "Gardener",
    data = function()
        local rows, row = {}, nil :: any
        for _, holding in owners("Gnome") do
            if not row or row.name ~= holding.owner then
                row = { name = holding.owner, counts = {}, total = count(holding.owner, "Gnome") }
                for _, kind in TYPES do
                    table.insert(row.counts, count(holding.owner, `{kind} Gnome`))
                end
                table.insert(rows, row)
            end
        end
        return { types = TYPES, owners = rows }
    end,
}
