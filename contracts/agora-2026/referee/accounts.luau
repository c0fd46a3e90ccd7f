--!strict
-- What a player's own words say of an infraction: whose it is, and which rule it breaks.

local calendar = require("lib/calendar")

export type Account = {
    text: string,
    infraction: Holder?,
    infracter: Holder?,
    rule: number?,
    offence: string?,
    office: Holder?,
    class: number?,
    committed: Time?,
    is_plural: boolean,
}

local accounts = {}

-- The infractions that the rules name. Where a Class is missing, it turns on the incident.
accounts.OFFENCES = {
    { name = "Weekly Tardiness", rule = 2143 },
    { name = "Monthly Tardiness", rule = 2143, class = 3 },
    { name = "Making My Eyes Bleed", rule = 2143, class = 2 },
    { name = "Endorsing Forgery", rule = 2202, class = 8 },
    { name = "Favoritism", spelt = "favouritism", rule = 2478 },
    { name = "Oathbreaking", spelt = "oath breaking", rule = 2450 },
    { name = "No Faking", rule = 2471, class = 2 },
} :: { { name: string, spelt: string?, rule: number, class: number? } }

local LONGEST_NAME = 5
local FIRST_PERSON = { my = true, me = true, myself = true, i = true }

-- The person or office that words `first` to `last` name.
local function holder_in(words: { string }, first: number, last: number): Holder?
    if first < 1 or last > #words then
        return nil
    end
    local name = string.gsub(string.gsub(table.concat(words, " ", first, last), "[,;:)]+$", ""), "'s$", "")
    local holder = if name == ""
        then nil
        else find(name, "person") or find((string.gsub(name, "^[Tt]he ", "")), "office")
    return if is(holder, "person") or is(holder, "office") then holder else nil
end

-- The same for the longest name that starts at a word, with the place after it.
local function holder_from(words: { string }, first: number): (Holder?, number)
    for last = first + LONGEST_NAME - 1, first, -1 do
        local holder = holder_in(words, first, last)
        if holder then
            return holder, last + 1
        end
    end
    return nil, first
end

local function is_wrongdoing(word: string?): boolean
    return word ~= nil and (string.find(word, "^infraction") or string.find(word, "^violation")) ~= nil
end

local function infracter_in(words: { string }, speaker: Holder): Holder?
    local lower = string.split(string.lower(table.concat(words, " ")), " ")
    local function starting(at: number): Holder?
        local holder, after = holder_from(words, at)
        if holder and (lower[after] == "and" or string.find(lower[after - 1], ",$")) then
            local other = holder_from(words, if lower[after] == "and" then after + 1 else after)
            if is(other, "person") then
                hold(`it names both {holder} and {other}; give each infraction a sentence of its own`)
            end
        end
        return holder or if FIRST_PERSON[string.match(lower[at] or "", "^%a*") or ""] then speaker else nil
    end
    for at, word in lower do
        if word == "by" and lower[at - 1] == "committed" then
            return starting(at + 1)
        end
    end
    local opening = if lower[1] == "that" then 2 else 1
    local leading = starting(opening) or starting((table.find(lower, ":") or #lower) + 1)
    for at, word in lower do
        -- In "Bo's note of Ada's infraction", it is Ada's.
        if string.find(word, "'s$") and (is_wrongdoing(lower[at + 1]) or is_wrongdoing(lower[at + 2])) then
            for first = at - LONGEST_NAME + 1, at do
                local holder = holder_in(words, first, at)
                if holder then
                    return holder
                end
            end
            return nil
        end
    end
    for at, word in if leading then {} else lower do
        if word == "by" and lower[at - 1] ~= "noted" then
            return starting(at + 1)
        end
    end
    return leading
end

local function office_in(words: { string }): Holder?
    for at, word in words do
        local holder = if word == "as" or word == "for" then holder_from(words, at + 1) else nil
        if is(holder, "office") then
            return holder
        end
    end
    return nil
end

local function offence_in(text: string): string?
    local lower = string.gsub(string.lower(text), "-", " ")
    for _, offence in accounts.OFFENCES do
        if
            string.find(lower, string.lower(offence.name), 1, true)
            or string.find(lower, offence.spelt or "^$")
        then
            return offence.name
        end
    end
    if string.find(lower, "%f[%a]tardiness") then
        return "Tardiness"
    end
    local name = ""
    for word in string.gmatch(string.match(text, '[Ii]nfraction of "?([%a ]+)') or "", "%S+") do
        if not string.find(word, "^%u") or word == "Rule" or word == "R" then
            break
        end
        name ..= ` {word}`
    end
    return if name == "" then nil else string.sub(name, 2)
end

function accounts.read(written: string, speaker: Holder): Account
    -- A text below the sentence comes in braces.
    local joined = string.gsub(written, ":? *{(.*)}$", ": %1")
    local text = string.gsub(string.gsub(joined, "’", "'"), "%s+", " ")
    local lower, words = string.lower(text), string.split((string.gsub(text, ": ", " : ")), " ")
    local infracter, office = infracter_in(words, speaker), office_in(words)
    if infracter and is(infracter, "office") then
        office, infracter =
            infracter, infracter.Holder or hold(`nobody is the {infracter}; name the infracter`)
    end
    local number = string.match(lower, "^infraction #?(%d+)")
    local day = string.match(lower, "committed .-on (%d+%-%d+%-%d+)")
        or string.match(lower, "occurred on (%d+%-%d+%-%d+)")
    return {
        text = text,
        infraction = if number
            then find(`Infraction {number}`, "infraction") or fail(`there is no Infraction {number}`)
            else nil,
        infracter = infracter,
        rule = tonumber(
            string.match(lower, "%f[%a]rule #?(%d%d%d%d?)%f[%D]")
                or string.match(lower, "%f[%w]r(%d%d%d%d?)%f[%D]")
        ),
        offence = offence_in(text),
        office = office,
        class = tonumber(string.match(lower, "%f[%a]class[ -](%d%d?)%f[%D]")),
        committed = if day then calendar.read(day, 0) or fail(`{day} is not a date`) else nil,
        is_plural = string.find(lower, "infractions") ~= nil
            or table.find({ "them", "these", "both" }, lower) ~= nil,
    }
end

return accounts
