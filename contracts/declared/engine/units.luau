--!strict
-- A unit is so many of a currency, by a switch that the office flips. Nobody owns one for long.

local declaration = require("./declaration")
local ledger = require("./ledger")

local literal = ledger.literal

for _, unit in declaration.units do
    local called = { `{unit.name} of {unit.of}`, table.unpack(unit.called) }
    asset { name = unit.name, called = called, owners = ledger.OWNERS }
    switch { name = unit.switch, type = "decimal", default = unit.default, min = 0 }

    standing {
        name = `change a {unit.name}`,
        watches = { unit.name },
        does = {
            {
                "each",
                "lot",
                { "owners", literal(unit.name) },
                { "revoke", "$lot.owner", "$lot.asset", "$lot.count" },
                { "grant", "$lot.owner", literal(unit.of), ledger.worth_formula(unit, "$lot.count") },
            },
        },
    }

    action {
        name = `flip the {unit.switch}`,
        help = `As {declaration.office}, change what a {unit.name} is worth.`,
        example = `I flip the {unit.switch} to {unit.default * 2}.`,
        says = { `@flip {unit.switch}` },
        requires = {
            ledger.or_held(
                { "=", { "has", { "named", literal(declaration.office) }, "Holder" }, "$actor" },
                "$actor",
                ` is not on record as the {declaration.office}`
            ),
        },
        each = literal(declaration.title),
        sets = { [unit.switch] = "$value" },
    }

    action {
        name = `transfer or destroy a {unit.name}`,
        help = `Give away or destroy {unit.of}s, counted in {unit.name}s.`,
        example = `I transfer 2 {unit.name}s of {unit.of}s to Bo.`,
        says = { `@transfer {unit.name}`, `@destroy {unit.name}` },
        requires = {
            ledger.or_held(
                { "=", { "or", "$from", "$actor" }, "$actor" },
                "the officer must judge whether ",
                "$actor",
                " can take ",
                "$from",
                `'s {unit.of}s`
            ),
            {
                that = {
                    "do",
                    { "let", "kind", { "traits", literal(unit.of) } },
                    { "not", { "if", "$to", "$kind.fixed", "$kind.indestructible" } },
                },
                otherwise = `the rules do not let {unit.of}s go that way`,
            },
            {
                that = { "not", { "=", "$to", "$actor" } },
                otherwise = { "text", "$actor", " cannot transfer assets to emself; name another recipient" },
            },
        },
        act = function(person, said)
            for _, holding in ledger.take(person, said.what) do
                if said.to then
                    grant(said.to, holding.asset, holding.count)
                end
            end
        end,
    }
end

return {}
