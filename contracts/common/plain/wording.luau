--!strict
-- Names and lists as they are stored and shown.

local wording = {}

local ENDS_IN_IE =
    { "cookie", "pie", "tie", "brownie", "zombie", "movie", "goodie", "smoothie", "pixie", "genie" }

-- What takes the place of "ves".
local IRREGULAR: { [string]: string } =
    { lives = "fe", knives = "fe", loaves = "f", wolves = "f", leaves = "f", thieves = "f", elves = "f" }

function wording.singular(name: string): string
    local lower = name:lower()
    local irregular = IRREGULAR[lower:match("%a+$") or ""]
    if irregular then
        return name:sub(1, -4) .. irregular
    elseif lower:match("ies$") then
        local is_ie = table.find(ENDS_IN_IE, lower:match("(%a+)s$") :: string)
        return if is_ie then name:sub(1, -2) else name:sub(1, -4) .. "y"
    elseif lower:match("sses$") or lower:match("[cs]hes$") or lower:match("[^a]xes$") then
        return name:sub(1, -3)
    end
    return if lower:match("[^sui]s$") and #name > 3 then name:sub(1, -2) else name
end

-- What two spellings of one name have in common.
function wording.key(name: string): string
    return wording.singular((name:lower():gsub("^the ", "")))
end

function wording.titled(name: string): string
    return (
        name:gsub("%S+", function(word: string)
            return if word == "of" or word == "the" then word else word:sub(1, 1):upper() .. word:sub(2)
        end)
    )
end

function wording.a(noun: string): string
    return `{if noun:match("^[AEIOUaeiou]") then "an" else "a"} {noun}`
end

function wording.listed(items: { string }, joint: string): string
    return if #items < 2
        then items[1] or "nothing"
        else `{table.concat(items, ", ", 1, #items - 1)} {joint} {items[#items]}`
end

function wording.times(number: number): string
    return if number == 1 then "once" elseif number == 2 then "twice" else `{number} times`
end

function wording.counted(number: number, noun: string): string
    return `{number} {noun}{if number == 1 then "" else "s"}`
end

-- Whether one word is another with a letter added, dropped or changed, or with two swapped.
function wording.is_slip(one: string, other: string): boolean
    if math.min(#one, #other) < 4 or one:sub(1, 1) ~= other:sub(1, 1) then
        return false
    end
    local at = 1
    while at <= #one and one:sub(at, at) == other:sub(at, at) do
        at += 1
    end
    local left, right = one:sub(at), other:sub(at)
    local swapped = left:sub(2, 2) .. left:sub(1, 1) .. left:sub(3)
    return left:sub(2) == right or left == right:sub(2) or left:sub(2) == right:sub(2) or swapped == right
end

-- Whether a text has a word in any of its forms: "shoot" is in "No shooting."
function wording.mentions(text: string, word: string): boolean
    local stem = wording.key(word):gsub("e$", ""):gsub("%p", "%%%0")
    return text:lower():find(`%f[%w]{stem}%a?%a?%a?%a?%f[%W]`) ~= nil
end

-- The plain forms of which "shoots" or "digging" could be one.
function wording.stems(word: string): { string }
    local lower = word:lower()
    local stem = lower:match("^(.+)ing$")
    if stem then
        return { stem, `{stem}e`, stem:sub(1, -2) }
    end
    return { lower, (lower:gsub("s$", "")), (lower:gsub("es$", "")), (lower:gsub("ies$", "y")) }
end

return wording
