--!strict
-- Which case a player means: "CFJ 4150", "these cases", "Bo's CFJ", or a statement that e quotes.

local docket = require("./docket")
local lists = require("lib/lists")
local thread = require("lib/thread")

type Reference = {
    number: number?,
    call: Holder?,
    caller: Holder?,
    statement: string?,
    is_own: boolean?,
    is_plural: boolean?,
    has_noun: boolean?,
}

local which = {}

local NOUNS = " cfj cfjs case cases call calls statement statements "
local PLURALS = " these those them both all cfjs cases calls statements "
local POINTERS = " it this that the above below following preceding quoted said same one two each of new my own"
    .. " most recent latest last"
    .. " judicial inquiry linked number no. "

local function has(list: string, word: string): boolean
    return string.find(list, ` {word} `, 1, true) ~= nil
end

local function read(written: string?): Reference?
    local text, found: Reference = written or "", {}
    local owner, rest = string.match(string.gsub(text, "’", "'"), "^(.+)'s (.+)$")
    found.caller = owner and find(owner, "person")
    for word in string.gmatch(string.lower(if found.caller then rest or "" else text), "[^%s#]+") do
        local digits = string.match(word, "^(%d+)$") or string.match(word, "^cfj(%d+)$")
        if digits and #digits < 10 and not found.number then
            found.number = tonumber(digits)
        elseif not (has(NOUNS, word) or has(PLURALS, word) or has(POINTERS, word)) then
            local statement = string.match(text, '^[%a ]*"(.+)"$') or text
            for _, case in members("open case") do
                if string.lower(case.Statement or "") == string.lower(statement) then
                    return { statement = case.Statement, has_noun = true }
                end
            end
            return nil
        end
        found.has_noun = found.has_noun or has(NOUNS, word)
        found.is_plural = found.is_plural or has(PLURALS, word)
        found.is_own = found.is_own or word == "my"
    end
    local holder = if found.number and string.find(text, "^[Cc]all") then find(text, "call") else nil
    return if holder then { call = holder, has_noun = true } else found
end

-- The cases of the mail that this one answers.
local function answered(): { Holder }
    local mail, cases = message(), {}
    for _, holder in if mail then mail.about else {} do
        local case = docket.current(holder)
        if is(case, "cfj") and not table.find(cases, case) then
            table.insert(cases, case)
        end
    end
    return cases
end

-- For `applies`, since other contracts have their own uses for "I retract it".
offer {
    name = "names a case",
    run = function(written: string?): boolean
        local reference, mail = read(written), message()
        if not reference or reference.has_noun or not written then
            return reference ~= nil
        elseif reference.number then
            return reference.number >= 1000 and not find(`Proposal {reference.number}`)
                or find(`CFJ {reference.number}`) ~= nil
        end
        return if mail and mail.topic then is(mail.topic, "cfj") else #answered() > 0
    end,
}

-- The same for a verb that only a case can take, so that "it" will do.
offer {
    name = "may name a case",
    run = function(written: string?): boolean
        return read(written) ~= nil
    end,
}

offer {
    name = "names one call",
    run = function(written: string?): boolean
        local reference = read(written)
        return reference ~= nil and not reference.number and not reference.is_plural
    end,
}

which.APPLIES = { "call", "arbitor.names a case", "$case" }

local function those(cases: { Holder }, fits: (Holder) -> any): { Holder }
    local found = {}
    for _, case in cases do
        if fits(case) then
            table.insert(found, case)
        end
    end
    return found
end

local function described(reference: Reference, actor: Holder): (Holder) -> boolean
    local caller = if reference.is_own then actor else reference.caller
    return function(case: Holder): boolean
        local is_eirs = case.Caller == caller or reference.is_own == true and case.Judge == actor
        return (not caller or is_eirs) and (not reference.statement or case.Statement == reference.statement)
    end
end

-- Those whose statements stand in a text, in its order. One that is only part of another's is left out.
local function stated_in(text: string?, cases: { Holder }): { Holder }
    local spans: { [Holder]: Span } = {}
    local found = those(cases, function(case)
        local statement: string? = case.Statement
        local span = text and statement and search(text, statement, true).spans[1]
        spans[case] = span
        return span
    end)
    found = those(found, function(case)
        local own = spans[case]
        return #those(found, function(other)
            local span = spans[other]
            return span.first <= own.first and span.last >= own.last and #other.Statement > #case.Statement
        end) == 0
    end)
    local ordered: { Holder } = {}
    for _, case in found do
        local place = #ordered + 1
        while place > 1 and spans[ordered[place - 1]].first > spans[case].first do
            place -= 1
        end
        table.insert(ordered, place, case)
    end
    return ordered
end

-- Those that the text under the sentence, or a quotation beside it, sets out.
local function shown(said: Said, cases: { Holder }): { Holder }
    for _, slot in { "notice", "above", "below" } do
        local found = stated_in(said[slot], cases)
        local credited = those(found, function(case)
            return case.Caller and #search(said[slot], case.Caller, true).spans > 0
        end)
        if #found > 1 and found[1].Statement == found[2].Statement and #credited > 0 then
            return credited
        elseif #found > 0 then
            return found
        end
    end
    return {}
end

local function understood(said: Said): Reference
    return read(said.case) or hold(`it is not clear which case "{said.case}" is; give its number`)
end

-- Whether some words are a list of cfjs, and its items.
function which.listed(written: string): { string }?
    local items = lists.items(written)
    for _, item in items do
        if not read(item) then
            return nil
        end
    end
    return items
end

-- The number that the words give, if no case has it.
function which.unknown_number(said: Said): number?
    local number = understood(said).number
    return if number and not find(`CFJ {number}`, "cfj") then number else nil
end

-- The cases named, else those of the message or its thread, else the only one that `fits`.
function which.cases(actor: Holder, said: Said, fits: (Holder) -> any, none: string): { Holder }
    local reference = understood(said)
    local number = reference.number
    if reference.call then
        return { docket.current(reference.call) }
    elseif number then
        local stop = if docket.is_partial() then hold else fail
        return { find(`CFJ {number}`, "cfj") or stop(`there is no CFJ {number} on the docket`) }
    end
    local is_described, hand = described(reference, actor), docket.in_hand()
    local near = those(if reference.is_plural then hand else { hand[#hand] }, is_described)
    local about = those(answered(), is_described)
    local found = those(near, fits)
    if #found == 0 then
        found = those(about, fits)
    end
    if #found == 0 and #near + #about > 0 then
        -- The verb says why it does not fit.
        return { near[1] or about[1] }
    elseif #found == 0 then
        found = those(those(members("cfj"), is_described), fits)
        if not (reference.caller or reference.statement) and #shown(said, found) == 0 then
            found = thread.guessed(found)
        end
        if #found == 0 and docket.is_partial() then
            hold(`{none}, as far as the daemon knows; give the number`)
        end
    end
    check(#found > 0, none)
    if reference.is_plural then
        return found
    end
    local quoted = shown(said, found)
    return { thread.only(if #quoted > 0 then quoted else found) }
end

-- Does something to each of them.
function which.each(actor: Holder, said: Said, fits: (Holder) -> any, none: string, deed: (Holder) -> ())
    for _, case in which.cases(actor, said, fits, none) do
        deed(case)
        docket.take_up(case)
    end
end

local function lacks_number(case: Holder): boolean
    return not case.Number and not case.Dropped
end

local function sets_out_a_case(said: Said): boolean
    local text = string.lower(said.notice or "")
    return (said.above or said.below or string.find(text, "call") or string.find(text, "cfj")) ~= nil
end

-- The call that is to have a new number, or nil for one that the daemon never saw. Otherwise, why that is unclear.
function which.to_number(
    actor: Holder,
    said: Said,
    number: number,
    is_one_of_several: boolean
): (Holder?, string?)
    local reference = understood(said)
    if reference.call then
        local case = docket.current(reference.call)
        check(not case.Number, `{reference.call} is already {case}`)
        check(not case.Dropped, `{case} was {string.lower(case.Status)}`)
        return case, nil
    end
    local function among(cases: { Holder }): { Holder }
        return those(those(cases, lacks_number), described(reference, actor))
    end
    local waiting, about = among(members("cfj")), answered()
    local quoted = shown(said, waiting)
    for _, found in { quoted, among(docket.in_hand()), among(about) } do
        local is_first_meant = is_one_of_several or reference.is_plural or #stated_in(said.notice, found) > 0
        if #found == 1 or #found > 1 and is_first_meant then
            return found[1], nil
        elseif #found > 1 then
            return nil, `it could mean {table.concat(found :: any, " or ")}; quote just its statement`
        end
    end
    local is_older = number < this()["Last Number"]
    if docket.is_partial() and (#waiting == 0 or is_older or sets_out_a_case(said)) then
        return nil, nil
    end
    check(#waiting > 0, `there is no CFJ {number}, and no such case is waiting for a number`)
    if #waiting > 1 or #about > 0 and #docket.in_hand() == 0 then
        return nil,
            `it does not show which case is to be CFJ {number}; answer the call, or quote its statement`
    end
    return thread.guessed(waiting)[1], nil
end

-- A call that the message is plainly about, where it gives a number that is already taken.
function which.rival(said: Said, case: Holder): Holder?
    local about, waiting = answered(), those(members("cfj"), lacks_number)
    if table.find(about, case) or #shown(said, { case }) > 0 then
        return nil
    end
    return shown(said, waiting)[1] or those(about, lacks_number)[1]
end

return which
