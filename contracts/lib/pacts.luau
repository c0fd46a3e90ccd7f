--!strict
-- Contracts among players: their titles, and their parties' coming and going.

local pacts = {}

-- The class of its parties.
function pacts.party(pact: Holder): string
    return `party to {pact}`
end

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

-- For the contract that the form `@agree` makes.
function pacts.title(said: Said): string
    return said.title or title_in(said.text) or title_from_subject()
end

function pacts.join(person: Holder, pact: Holder)
    check(not is(person, pacts.party(pact)), `{person} is already a party to {pact}`)
    enrol(person, pacts.party(pact))
    mention(pact)
    say(`{person} is now a party to {pact}.`)
end

function pacts.release(person: Holder, pact: Holder)
    expel(person, pacts.party(pact))
    emit("party left", { actor = person, contract = pact })
end

function pacts.terminate(pact: Holder)
    for _, member in members(pacts.party(pact)) do
        pacts.release(member, pact)
    end
    expel(pact, "contract")
    say(`{pact} has ended.`)
end

return pacts
