--!strict
-- A unit is so many of a currency, by a switch that the office flips. Nobody owns one for long.

local amounts = require("./amounts")
local declaration = require("./declaration")
local ledger = require("./ledger")
local switches = require("./switches")

local literal = ledger.literal

for _, unit in declaration.units do
    local called = { `{unit.name} of {unit.of}`, table.unpack(unit.called) }
    asset { name = unit.name, called = called, owners = ledger.owners_of(unit.of) }
    switch { name = unit.switch, type = "decimal", default = unit.default, min = 0 }
    switches.allow_flipping(unit.switch, "officer")

    if unit.target then
        local title = literal(declaration.title)
        local target: { Formula } = { "has", title, literal(unit.target) }
        switch { name = unit.target, type = "decimal", default = 0, min = 0 }
        switches.allow_flipping(unit.target, "officer")
        duty {
            name = `level the {unit.switch}`,
            help = `The {unit.switch} becomes the {unit.target}`,
            every = "month",
            order = 40,
            applies = { ">", target, 0 },
            each = title,
            sets = { [unit.switch] = target },
        }
    end

    standing {
        name = `change a {unit.name}`,
        watches = { unit.name },
        does = {
            {
                "each",
                "lot",
                { "owners", literal(unit.name) },
                { "revoke", "$lot.owner", "$lot.asset", "$lot.count" },
                {
                    "gain",
                    "$lot.owner",
                    literal(unit.of),
                    ledger.formula(`worth of a {unit.name}`, function(number: number)
                        return amounts.worth(unit, number)
                    end)("$lot.count"),
                },
            },
        },
    }

    action {
        name = `transfer or destroy a {unit.name}`,
        help = `Give away or destroy {unit.of}s, counted in {unit.name}s.`,
        example = `I transfer 2 {unit.name}s of {unit.of}s to Bo.`,
        says = { `@transfer {unit.name}`, `@destroy {unit.name}` },
        act = function(person, said)
            local owner, kind = said.from or said.what[1].owner or person, traits(unit.of)
            ledger.check_taking(person, owner, unit.of)
            check(
                kind and not (if said.to then kind.fixed else kind.indestructible),
                `the rules do not let {unit.of}s go that way`
            )
            check(said.to ~= owner, `{owner} cannot transfer assets to emself; name another recipient`)
            for _, lot: Lot in said.what do
                local number = amounts.converted(lot).count
                revoke(owner, unit.of, number)
                if said.to then
                    grant(said.to, unit.of, number)
                end
            end
        end,
    }
end

return {}
