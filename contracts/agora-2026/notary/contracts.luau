--!strict
-- Clauses 3 and 4: making, joining, leaving, amending and ending a contract.

local acting = require("./acting")
local editor = require("lib/editor")
local lists = require("lib/lists")
local pacts = require("lib/pacts")
local pledges = require("./pledges")
local texts = require("./texts")
local thread = require("lib/thread")

local party = pacts.party

class { name = "ended contract" }

setting { name = "Shredding Objections", default = 2, min = 1, help = "How many objections save a contract." }

switch { name = "Text", of = "contract", type = "text" }
switch { name = "Founder", of = "contract", type = "person" }
switch { name = "Created", of = "contract", type = "time" }
switch {
    name = "Parties",
    of = "contract",
    type = "list of person",
    derived = function(pact)
        return members(party(pact))
    end,
}
for _, name in { "Joining", "Leaving" } do
    switch {
        name = name,
        of = "contract",
        values = { "As Written", "Free", "By Consent" },
        default = "As Written",
        help = "The officer's reading of its text, where the daemon cannot tell.",
    }
end
-- For each person, the parties who consent to eir joining, or to eir leaving if e is a party.
switch { name = "Consents", of = "contract", internal = true }

action {
    name = "agree",
    clause = "3",
    help = "Make a contract, with yourself as its only party. It is named by its text, or else by the subject.",
    example = 'I agree to the following contract, titled "Tea Club": { Any player can join this contract. }',
    says = { "@agree" },
    act = function(founder, said)
        if string.find(said.text, "^I pledge") then
            return pledges.make(founder, said.text, said.title, "")
        end
        local title = pacts.title(said)
        local pact = find(title, "ended contract")
        if pact and is(pact, "ended contract") then
            expel(pact, "ended contract")
            enrol(pact, "contract")
        else
            pact = create("contract", title)
        end
        local made = pact :: Holder
        made.Text, made.Founder, made.Created = said.text, founder, now()
        enrol(founder, party(made))
        mention(made)
        say(`{founder} is the only party to the new contract {made}.`)
    end,
}

local SUBJECTS = " any anyone anybody a player players person persons party parties other agoran "
local FILLERS = " this the contract agreement it by announcement at any time freely or and to be being a party of"
    .. " become cease join leave from withdraw announcing so publicly parties "
local JOINING = { "join", "become a party", "become part", "becoming a party", "new part", "admit" }
local BARS = {
    "not be a party",
    "cannot be a party",
    "never be a party",
    "not be parties",
    "cannot be parties",
    "ineligible",
    "eligible",
}
local LEAVING = { "leav", "cease to be a party", "cease being a party", "withdraw from", "quit" }

local function is_made_of(words: string, list: string): boolean
    for word in string.gmatch(words, "[^%s,]+") do
        if not string.find(list, ` {word} `, 1, true) then
            return false
        end
    end
    return true
end

-- Whether every sentence on the subject is as plain as "Any player can join by announcement", and one covers em.
local function text_allows(pact: Holder, person: Holder, verbs: { string }): boolean
    local is_allowed = false
    local text = string.gsub(string.gsub(pact.Text or "", ", and any ", ". Any "), "; ", ". ")
    for _, sentence in texts.sentences(text) do
        if verbs == JOINING and texts.mentions(sentence, BARS) then
            return false
        elseif not texts.mentions(sentence, verbs) then
            continue
        end
        local without_title = string.gsub(sentence, string.gsub(texts.plain(pact.name), "%p", "%%%0"), "it")
        local subject, rest = string.match(string.gsub(without_title, " may ", " can ", 1), "^(.-) can (.+)$")
        if not (subject and rest and is_made_of(rest, FILLERS)) then
            return false
        end
        local who = string.gsub(string.gsub(subject, " to this contract$", ""), " to it$", "")
        if is_made_of(who, SUBJECTS) then
            local needs_player = string.find(who, "player") or string.find(who, "agoran")
            local is_about_parties = string.find(who, "part") and not is(person, party(pact))
            is_allowed = is_allowed or not is_about_parties and (not needs_player or is(person, "player"))
        else
            for name in string.gmatch(string.gsub(string.gsub(who, " or ", ","), " and ", ","), "[^,]+") do
                local other = find(string.match(name, "^%s*(.-)%s*$") or "", "person")
                if not is(other, "person") then
                    return false
                end
                is_allowed = is_allowed or other == person
            end
        end
    end
    return is_allowed
end

local function missing_consent(pact: Holder, person: Holder): { string }
    local consenting, missing = (pact.Consents or {})[person] or {}, {}
    for _, member in members(party(pact)) do
        if member ~= person and not table.find(consenting, member) then
            table.insert(missing, member.name)
        end
    end
    return missing
end

-- A change of parties needs the consent of them all, which the text may give.
local function check_consent(pact: Holder, person: Holder, way: string, verbs: { string })
    local missing = missing_consent(pact, person)
    local is_free = pact[way] == "Free" or pact[way] == "As Written" and text_allows(pact, person, verbs)
    if #missing > 0 and not is_free and not acting.is_followed() then
        local lack = `it lacks the consent of {lists.listed(missing)}`
        check(pact[way] ~= "By Consent", lack)
        hold(
            `{lack}, and the text of {pact} does not plainly allow it; the officer can set its {way} to Free`
        )
    end
    local consents = pact.Consents or {}
    consents[person] = nil
    pact.Consents = if next(consents) then consents else nil
end

local BY_ITS_KIND =
    "(the contract [called|named|titled|known as] <group: contract>|<group: contract> contract)"

local function join(person: Holder, pact: Holder)
    -- "I create this contract and become a party to it."
    if pact.Founder == person and pact.Created == now() and is(person, party(pact)) then
        return say(`{person} is a party to {pact} by making it.`)
    elseif not is(person, party(pact)) then
        check_consent(pact, person, "Joining", JOINING)
    end
    pacts.join(person, pact)
end

action {
    name = "join",
    clause = "3",
    help = "Become a party to a contract, if its text or all its parties let you.",
    example = "I join Tea Club.",
    says = { "@join contract", `(join|become a party to|consent to|agree to) {BY_ITS_KIND}` },
    act = function(person, said)
        join(person, said.group)
    end,
}

action {
    name = "become a party",
    clause = "3",
    unlisted = true,
    says = { "become a party" },
    act = function(person)
        local pact = thread.only(thread.about("contract")) or hold("it does not say to which contract")
        if is(person, party(pact)) then
            return say(`{person} is a party to {pact}.`)
        end
        join(person, pact)
    end,
}

-- One that came from a report, or that is another officer's to track, may have parties whom the daemon never saw join.
local function are_parties_known(pact: Holder): boolean
    return pact.Founder ~= nil and not acting.is_followed()
end

local function terminate(pact: Holder)
    check(not installed(pact), `{pact} has code, so it takes a proposal or the officer to remove it`)
    pacts.terminate(pact)
    enrol(pact, "ended contract")
    for _, holding in holdings(pact) do
        transfer(pact, named("Lost and Found"), holding.asset, holding.count)
    end
end

action {
    name = "leave",
    clause = "3",
    help = "Stop being a party, if the text or the other parties let you. A contract with no party ends.",
    example = "I leave Tea Club.",
    says = { "@leave contract", `leave {BY_ITS_KIND}` },
    tags = { "grave" },
    act = function(person, said)
        local pact = said.group
        check(is(person, party(pact)), `{person} is not a party to {pact}`)
        check_consent(pact, person, "Leaving", LEAVING)
        say(`{person} is no longer a party to {pact}.`)
        pacts.release(person, pact)
        if #pact.Parties > 0 or installed(pact) then
            return
        elseif are_parties_known(pact) then
            terminate(pact)
        elseif #holdings(pact) > 0 then
            refer(`{person} left {pact}. If e was its last party, what it owns goes to the Lost and Found.`)
        end
    end,
}

action {
    name = "consent",
    clause = "3",
    help = "As a party, let someone join or leave.",
    example = "I consent to Bo joining Tea Club.",
    says = {
        "(consent|agree) to <who: each person> ['s] (joining|becoming a party to|leaving|ceasing to be a party to) <contract: contract>",
        "(allow|permit|let) <who: each person> [to] (join|become a party to|leave) <contract: contract>",
    },
    act = function(member, said)
        local pact, who = said.contract, said.who
        check(is(member, party(pact)), `{member} is not a party to {pact}`)
        local consents = pact.Consents or {}
        consents[who] = consents[who] or {}
        table.insert(consents[who], member)
        pact.Consents = consents
        local missing, deed = missing_consent(pact, who), if is(who, party(pact)) then "leave" else "join"
        say(
            if #missing == 0
                then `{who} can now {deed} {pact} by announcement.`
                else `For {who} to {deed} {pact}, {lists.listed(missing)} must consent too.`
        )
    end,
}

-- A text with its own method may allow an announcement, which `check_method` then holds.
local function by_the_parties(actor: Holder, pact: Holder, verbs: { string }): { Way }
    if not is(actor, party(pact)) then
        return {}
    end
    local ways: { Way } =
        { { method = "consent", among = party(pact), called = { "Party", "all parties" }, unanimous = true } }
    if #pact.Parties == 1 or texts.mentions(pact.Text or "", verbs) then
        table.insert(ways, { method = "announcement" } :: Way)
    end
    return ways
end

local function check_method(pact: Holder, said: Said)
    if not said.method and #pact.Parties > 1 then
        hold(`the text of {pact} may allow that without the consent of all its parties`)
    end
end

local AMENDING = { "amend", "modif" }
local AMEND = "(amend|modify) [the text of] <contract: contract>"

local function amended(text: string, said: Said): string
    if said.unread or said.unclear then
        hold(
            `the daemon cannot work out that change; give the whole new text, after "I amend {said.contract} to read"`
        )
    elseif said.whole or said.added then
        return said.whole or `{text}\n\n{said.added}`
    end
    local place = { unit = "words", quoted = said.old }
    return editor.apply(
        text,
        { { operation = if said.new then "replace" else "delete", place = place, new = said.new } },
        said.contract
    )
end

action {
    name = "amend",
    clause = "4",
    help = "Change a contract's text: by announcement as its only party, or else with the consent of all parties.",
    example = 'I intend, with the consent of all parties, to amend Tea Club by replacing "tea" with "cocoa".',
    says = {
        `{AMEND} (to read|so that it reads|by replacing its text with) [in full] [as follows|the following] <whole: text>`,
        `{AMEND} by (replacing|changing) [the (text|word|words|phrase)] <old: text> (with|to) <new: text>`,
        `{AMEND} by (deleting|removing|striking) [the (text|word|words|phrase|sentence)] <old: text>`,
        `{AMEND} by (appending|adding) [the following] [text|sentence|paragraph|clause] [(to|at) the end] <added: text>`,
        `{AMEND} (as follows <unread: text>|by <unclear: words>)`,
    },
    dependent = function(actor: Holder, said: Said): { Way }?
        check(is(actor, party(said.contract)), `only a party to {said.contract} can amend it`)
        return by_the_parties(actor, said.contract, AMENDING)
    end,
    act = function(_, said)
        local pact = said.contract
        check_method(pact, said)
        pact.Text = amended(pact.Text or "", said)
        -- The officer's readings were of the old text.
        pact.Joining, pact.Leaving, pact.Agency, pact.Drawing = nil, nil, nil, nil
        say(`The text of {pact} is amended.`)
    end,
}

action {
    name = "terminate",
    clause = "4",
    help = "End a contract: as its only party, with the consent of all parties, or without 2 objections.",
    example = "I intend, without 2 objections, to shred Tea Club.",
    says = {
        "(terminate|dissolve|shred) [the contract [called|named|titled]] <contract: each contract>",
        "(destroy|end) the contract [called|named|titled] <contract: contract>",
    },
    dependent = function(actor: Holder, said: Said): { Way }?
        local ways =
            by_the_parties(actor, said.contract, { "terminat", "dissol", "destroy this", "end this" })
        if is(actor, "player") then
            table.insert(ways, { method = "objection", n = this()["Shredding Objections"] } :: Way)
        end
        check(#ways > 0, `{actor} is neither a player nor a party to {said.contract}`)
        return ways
    end,
    act = function(_, said)
        check_method(said.contract, said)
        if said.method ~= "objection" and not are_parties_known(said.contract) then
            hold(`the daemon may not know all the parties to {said.contract}`)
        end
        terminate(said.contract)
    end,
}

return {}
