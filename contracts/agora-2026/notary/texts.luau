--!strict
-- What a pledge, contract or promise says of itself.

local thread = require("lib/thread")

local texts = {}

local NUMBERS = string.split("one two three four five six seven eight nine ten eleven twelve", " ")
local TENS = { twenty = 20, thirty = 30, forty = 40, fifty = 50, sixty = 60, ninety = 90, a = 1, an = 1 }
local UNITS: { [string]: number } = { second = 1, minute = 60, hour = HOUR, day = DAY, week = WEEK }

-- In lower case, on one line.
function texts.plain(text: string): string
    return (string.gsub(string.gsub(string.lower(text), "’", "'"), "%s+", " "))
end

function texts.mentions(text: string, patterns: { string }): boolean
    local plain = texts.plain(text)
    for _, pattern in patterns do
        if string.find(plain, `%f[%a]{pattern}`) then
            return true
        end
    end
    return false
end

function texts.sentences(text: string): { string }
    local found = {}
    local marked =
        string.gsub(string.gsub(text .. " ", '([%w)"\'][%w)"\'][.!?]"?)%s', "%1\1"), "\n%s*\n", "\1")
    for sentence in string.gmatch(marked, "[^\1]+") do
        if string.find(sentence, "%a") then
            table.insert(found, string.match(texts.plain(sentence), "^[%s%d.)*-]*(.-)[%s.!]*$") or "")
        end
    end
    return found
end

function texts.number(word: string): number?
    return tonumber(string.match(word, "^%d%d?%d?%d?%d?$")) or table.find(NUMBERS, word) or TENS[word]
end

-- The end of a span such as "30 days" or "one month" that begins now, if the words start with one.
function texts.span_end(words: string): Time?
    local amount, unit = string.match(words, "^(%w+)[ -](%a-)s?%f[%A]")
    local number = amount and texts.number(amount)
    if number and (unit == "month" or unit == "year") then
        return add_months(now(), if unit == "year" then 12 * number else number)
    end
    local seconds: number? = UNITS[unit or ""]
    return if number and seconds then now() + number * seconds else nil
end

-- The title in words such as `titled "Tea"` or `called Tea, with ...`.
function texts.title_in(words: string): string?
    local text = string.gsub(string.gsub(words, "“", '"'), "”", '"')
    local title = string.match(text, '"([^"\n]+)"')
    for _, naming in { "titled", "called", "named", "title" } do
        title = title or string.match(text, `{naming}:? ([^,;:]+)`)
    end
    return title and string.match(string.gsub(title, " with .*", ""), "^(.-)[%s.,]*$")
end

-- Takes off a first line such as "Title: Tea".
function texts.headed(text: string): (string?, string)
    local title, rest = string.match(text, '^%s*[Tt]itle: *"?([^\n"]+)"?\n%s*(.+)$')
    return title, if rest then (string.gsub(rest, "^[Tt]ext:%s*", "")) else text
end

-- How a sentence names a pledge or promise. It needs the noun, since verbs such as "destroy" have other uses.
function texts.pattern(noun: string): string
    local title = "[titled|entitled|called|named] [<title: name>]"
    return `[the [above]|this|that|my|a|<creator: person>'s] {noun} {title}`
end

function texts.reference(noun: string, said: Said): string
    local title = said.title or said.quoted
    local creator = if said.creator then `{said.creator}'s ` else ""
    return if tonumber(title or "")
        then `{noun} {title}`
        elseif title then `{creator}{noun} "{title}"`
        else creator .. noun
end

local POINTERS = " it this that the a an one of my own above said following latest new "

-- The members of a class that go by some words: a name, a title, "Bo's pledge", or "it". Nil if they name none.
function texts.called(written: string, class: string): { Holder }?
    local holder = find(written, class)
    if holder and is(holder, class) then
        return { holder }
    end
    local plain = texts.plain(written)
    local name, rest = string.match(plain, "^(.-)'s (.+)$")
    local creator = name and find(name, "person")
    local words = if creator and rest then rest else plain
    local function those(fits: (Holder) -> any): { Holder }
        local found = {}
        for _, member in members(class) do
            if member.Creator == (creator or member.Creator) and fits(member) then
                table.insert(found, member)
            end
        end
        return found
    end
    local bare = texts.title_in(words)
        or string.match(words, `{class} (.+)$`)
        or string.match(words, `^the (.+) {class}$`)
    local titled = those(function(member)
        return table.find(
            { plain, words, bare or words },
            string.match(texts.plain(member.Title or ""), "^(.-)[.,]?$") or ""
        )
    end)
    if #titled > 0 then
        return titled
    end
    for word in string.gmatch(words, "%S+") do
        if word ~= class and not string.find(POINTERS, ` {word} `, 1, true) then
            return nil
        end
    end
    local about = thread.about(class)
    local near = those(function(member)
        return table.find(about, member)
    end)
    return if #near > 0
        then near
        else thread.guessed(those(function(member)
            return member
        end))
end

return texts
