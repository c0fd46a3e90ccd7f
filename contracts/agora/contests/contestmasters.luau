--!strict
-- Clause 5: a contract is a contest in each nomic where it has a contestmaster.

setting {
    name = "Contestmaster Objections",
    rule = "Contests",
    figure = "CAN, without {} objections",
    default = 3,
    min = 1,
    help = "How many objections stop a change of contestmaster.",
}

local function is_eligible(person: Holder, pact: Holder): boolean
    return is(person, `party to {pact}`) and person.Class == "First"
end

switch {
    name = "Contestmaster",
    of = "contract",
    type = "person",
    per_nomic = true,
    accepts = function(person, pact)
        return is_eligible(person, pact)
    end,
}
switch { name = "Willing", of = "contract", type = "list of person", internal = true }
-- Whom the contract's own code wants as its contestmaster.
switch { name = "Rightful Master", of = "contract", type = "person", internal = true }

local function unseat_ineligible(pact: Holder)
    for _, nomic in nomics() do
        local seat = within("Contestmaster", nomic)
        if pact[seat] and not is_eligible(pact[seat], pact) then
            pact[seat] = nil
        end
    end
end

on {
    name = "unseat a leaver",
    event = "party left",
    -- Late, so that the contest can first name a successor.
    order = 90,
    run = function(left)
        unseat_ineligible(left.contract)
    end,
}

standing {
    name = "unseat the second class",
    watches = { "Class" },
    order = 90,
    run = function()
        for _, pact in members("contract") do
            unseat_ineligible(pact)
        end
    end,
}

-- The calling contract names its own master, who takes over wherever it is a contest.
offer {
    name = "appoint",
    run = function(master: Holder?)
        local pact = caller()
        if pact["Rightful Master"] == master then
            return
        end
        pact["Rightful Master"] = master
        for _, nomic in nomics() do
            local seat = within("Contestmaster", nomic)
            if master and pact[seat] and is_eligible(master, pact) then
                pact[seat] = master
            end
        end
    end,
}

local function mastered_by(person: Holder, nomic: string?): { Holder }
    local contests = {}
    for _, pact in members("contract") do
        for _, place in nomics() do
            if (nomic or place) == place and pact[within("Contestmaster", place)] == person then
                table.insert(contests, pact)
                break
            end
        end
    end
    return contests
end

action {
    name = "consent to be contestmaster",
    rule = "Contests",
    clause = "5",
    help = "Let another player make you a contract's contestmaster.",
    example = "I consent to being the contestmaster of The Grid.",
    says = {
        "(consent|agree) to (be|being|become|becoming) [made] [the] contestmaster (of|for) <pact: contract>",
        "(consent|agree) to (be|being|become|becoming) [made] (<pact: contract>'s|its|the) contestmaster",
    },
    act = function(person, said)
        local joined: { Holder } = {}
        for _, pact in members("contract") do
            if (said.pact or pact) == pact and is(person, `party to {pact}`) then
                table.insert(joined, pact)
            end
        end
        check(#joined > 0, `{person} is not a party to {said.pact or "any contract"}`)
        local pact = if #joined == 1 then joined[1] else hold("it does not say which contract")
        local willing = pact.Willing
        if not table.find(willing, person) then
            table.insert(willing, person)
        end
        pact.Willing = willing
        say(`{person} consents to be the contestmaster of {pact}.`)
    end,
}

action {
    name = "flip the contestmaster",
    rule = "Contests",
    clause = "5",
    help = "Without {Contestmaster Objections} objections, make a consenting party the contestmaster of a public contract.",
    example = "I intend, without 3 objections, to flip the contestmaster of The Grid to myself.",
    says = { "@flip Contestmaster" },
    by = "citizen",
    dependent = function(actor: Holder, said: Said): { Way }?
        local ways: { Way } = { { method = "objection", n = this()["Contestmaster Objections"] } }
        local pact = said.holder
        if pact[said.switch] and pact["Rightful Master"] == actor and said.value == actor then
            table.insert(ways, { method = "announcement" } :: Way)
        end
        return ways
    end,
    act = function(actor, said)
        local pact, nominee = said.holder, said.value
        if nominee then
            check(
                pact.Publicity == "Public",
                `{pact} is private; a party must first flip its Publicity to Public`
            )
            check(is_eligible(nominee, pact), `{nominee} is not a first-class party to {pact}`)
            check(
                nominee == actor
                    or table.find(pact.Willing, nominee)
                    or table.find(said.supporters or {}, nominee),
                `{nominee} has not consented; e can support the intent, or write "I consent to being the contestmaster of {pact}."`
            )
        end
        local rightful = pact["Rightful Master"]
        if rightful and nominee and nominee ~= rightful and is(actor, `party to {pact}`) then
            note(`Parties to {pact} SHALL NOT flip its contestmaster to anyone but {rightful}.`)
        end
        pact[said.switch] = nominee
    end,
}

return { mastered_by = mastered_by }
