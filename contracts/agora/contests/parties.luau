--!strict
-- Clauses 1 to 4: making, joining, leaving, publishing and ending a contract.

setting {
    name = "Change Objections",
    default = 1,
    min = 1,
    help = "How many objections stop a party's change.",
}

local function party(pact: Holder): string
    return `party to {pact}`
end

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

local function title_in(text: string): string?
    for _, naming in { "called", "named", "titled", "known as" } do
        local title = string.match(text, naming .. '%s+"([^"]+)"')
        if title then
            return (string.gsub(title, "[.,]$", ""))
        end
    end
    return nil
end

-- Many messages share a subject, so a name taken from one gets a number if it needs it.
local function title_from_subject(): string
    local mail = message()
    local subject = string.match(if mail then mail.subject else "", "^%s*(.-)%s*$") or ""
    local base = if subject == "" or #subject > 70 then "Agreement" else subject
    local title, number = base, 1
    while find(title) do
        number += 1
        title = `{base} {number}`
    end
    return title
end

action {
    name = "agree",
    rule = "Contracts",
    clause = "1",
    help = "Make a contract, with yourself as its only party. It is named by its text, or else by the subject.",
    example = 'I agree to the following contract, titled "Tea Club": { Parties SHALL bring biscuits. }',
    says = { "@agree" },
    by = "citizen",
    act = function(founder, said)
        local pact = create("contract", said.title or title_in(said.text) or title_from_subject())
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
        local pact = said.group
        check(not is(player, party(pact)), `{player} is already a party to {pact}`)
        enrol(player, party(pact))
        mention(pact)
        say(`{player} is now a party to {pact}.`)
    end,
}

local function release(person: Holder, pact: Holder)
    expel(person, party(pact))
    emit("party left", { actor = person, contract = pact })
end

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

local function terminate(pact: Holder)
    for _, member in members(party(pact)) do
        release(member, pact)
    end
    expel(pact, "contract")
    say(`{pact} has ended.`)
end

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
