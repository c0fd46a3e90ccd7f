--!strict
-- Clauses 1 to 4: making, joining, leaving, publishing and ending a contract.

local pacts = require("lib/pacts")

local party, release, terminate = pacts.party, pacts.release, pacts.terminate

setting {
    name = "Change Objections",
    default = 1,
    min = 1,
    help = "How many objections stop a party's change.",
}

switch { name = "Text", of = "contract", type = "text" }
switch {
    name = "Publicity",
    of = "contract",
    called = { "Disclosure" },
    values = { "Private", "Public" },
    default = "Private",
}
switch { name = "Founder", of = "contract", type = "person" }
switch {
    name = "Parties",
    of = "contract",
    type = "list of person",
    derived = function(pact)
        return members(party(pact))
    end,
}
switch { name = "Has Code", of = "contract", default = false, internal = true }

on {
    name = "code",
    event = "installed",
    run = function(installed)
        local pact: Holder = installed.contract
        if not is(pact, "contract") then
            return
        end
        pact["Has Code"] = true
        pact.Founder = installed.founder or pact.Founder
        if installed.created then
            pact.Text, pact.Publicity = installed.text, "Public"
        end
    end,
}

action {
    name = "agree",
    rule = "Contracts",
    clause = "1",
    help = "Make a contract, with yourself as its only party. It is named by its text, or else by the subject.",
    example = 'I agree to the following contract, titled "Tea Club": { Parties SHALL bring biscuits. }',
    says = { "@agree" },
    by = "citizen",
    act = function(founder, said)
        local pact = create("contract", pacts.title(said))
        pact.Text, pact.Founder = said.text, founder
        enrol(founder, party(pact))
        mention(pact)
        say(`{founder} is the only party to the new contract {pact}.`)
    end,
}

local BY_ITS_KIND = "(the contest [called|named] <group: contract>|<group: contract> (contract|contest))"

action {
    name = "join",
    rule = "Contracts",
    clause = "2",
    help = "Become a party to a contract.",
    example = "I join The Grid.",
    says = { "@join contract", `join {BY_ITS_KIND}` },
    by = "citizen",
    act = function(player, said)
        pacts.join(player, said.group)
    end,
}

action {
    name = "leave",
    clause = "2",
    help = "Stop being a party to a contract.",
    example = "I leave The Grid.",
    says = { "@leave contract", `leave {BY_ITS_KIND}` },
    tags = { "grave" },
    act = function(person, said)
        check(is(person, party(said.group)), `{person} is not a party to {said.group}`)
        say(`{person} is no longer a party to {said.group}.`)
        release(person, said.group)
    end,
}

-- A sole party needs nobody's leave.
local function by_the_parties(pact: Holder): { Way }?
    if #members(party(pact)) <= 1 then
        return nil
    end
    return {
        { method = "objection", n = this()["Change Objections"] },
        { method = "consent", among = party(pact), called = { "Party", "all parties" }, unanimous = true },
    }
end

offer { name = "ways", run = by_the_parties }

action {
    name = "make public",
    rule = "Contracts",
    clause = "3",
    help = "Make a contract public: by announcement as its only party, or else without objection.",
    example = "I flip the Publicity of Tea Club to Public.",
    says = { "@flip Publicity", "make <holder: contract> [a] public [contract]" },
    dependent = function(_: Holder, said: Said): { Way }?
        return by_the_parties(said.holder)
    end,
    act = function(person, said)
        local pact = said.holder
        check(is(person, party(pact)), `only a party to {pact} can make it public`)
        check(pact.Publicity == "Private", `{pact} is public, and stays so`)
        pact.Publicity = "Public"
    end,
}

offer {
    name = "terminate",
    rules_only = true,
    run = function(pact: Holder)
        terminate(pact)
    end,
}

action {
    name = "terminate",
    clause = "4",
    help = "End a contract that has no code: by announcement as its only party, or else without objection.",
    example = "I terminate Tea Club.",
    says = { "(terminate|dissolve) <pact: contract>" },
    dependent = function(person: Holder, said: Said): { Way }?
        if is(person, party(said.pact)) then
            return by_the_parties(said.pact)
        end
        return { { method = "objection", n = this()["Change Objections"] } }
    end,
    act = function(person, said)
        local pact = said.pact
        check(
            is(person, party(pact)) or named("Notary").Holder == person,
            `only a party to {pact} or the Notary can end it`
        )
        check(not pact["Has Code"], `{pact} has code, so it takes a proposal or the officer to remove it`)
        terminate(pact)
    end,
}

return {}
