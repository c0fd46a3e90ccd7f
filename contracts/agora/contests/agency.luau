--!strict
-- Clause 9: acting on another's behalf.

switch {
    name = "Agency",
    of = "contract",
    values = { "Unstated", "Nobody", "Contestmaster", "Parties" },
    default = "Unstated",
    help = "Whom its text lets act on a party's behalf.",
}
switch { name = "Agents", of = "person", type = "list of person", help = "Who may act on eir behalf." }

action {
    name = "appoint an agent",
    clause = "9",
    help = "Let another person act on your behalf.",
    example = "I authorize Bo to act on my behalf.",
    says = { "(authorize|authorise|allow|permit|empower) <agent: person> to act (on my behalf|for me)" },
    act = function(person, said)
        local agents = person.Agents
        check(said.agent ~= person, "nobody needs leave to act for emself")
        check(not table.find(agents, said.agent), `{said.agent} can already act for {person}`)
        table.insert(agents, said.agent)
        person.Agents = agents
    end,
}

action {
    name = "dismiss an agent",
    clause = "9",
    help = "Stop another person from acting on your behalf.",
    example = "I revoke Bo's authority to act on my behalf.",
    says = {
        "(revoke|withdraw|end) <agent: person>'s (authority|authorization|permission) to act (on my behalf|for me)",
        "dismiss <agent: person> as my agent",
    },
    act = function(person, said)
        local agents = person.Agents
        table.remove(agents, table.find(agents, said.agent) or fail(`{said.agent} is not {person}'s agent`))
        person.Agents = agents
    end,
}

local function is_allowed_by(pact: Holder, agent: Holder): boolean
    for _, nomic in nomics() do
        if pact.Agency == "Contestmaster" and pact[within("Contestmaster", nomic)] == agent then
            return true
        end
    end
    return pact.Agency == "Parties"
end

on {
    name = "agents",
    event = "acting for",
    run = function(asked): boolean?
        -- An agent cannot widen eir own powers by appointing others, or by binding the principal to a new text.
        if asked.verb == "appoint an agent" or asked.verb == "agree" then
            return nil
        elseif table.find(asked.principal.Agents, asked.actor) then
            return true
        end
        local unread: Holder? = nil
        for _, pact in members("contract") do
            if is(asked.actor, `party to {pact}`) and is(asked.principal, `party to {pact}`) then
                if is_allowed_by(pact, asked.actor) then
                    return true
                elseif pact.Agency == "Unstated" and string.find(string.lower(pact.Text or ""), "behalf") then
                    unread = pact
                end
            end
        end
        if unread then
            hold(`the text of {unread} may allow this; the officer can say so by setting its Agency`)
        end
        return nil
    end,
}

return {}
