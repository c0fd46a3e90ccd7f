--!strict
-- Finds quoted words in a text. Only spacing and case may differ from the quotation.

-- In bytes, both included.
export type Span = { first: number, last: number }

-- A longer quotation is not repeated in a refusal.
local LONGEST_SHOWN = 60

local function trimmed(text: string): string
    return text:match("^%s*(.*%S)") or ""
end

local function is_letter(byte: string): boolean
    return byte:match("[%w\128-\255]") ~= nil
end

-- The text in lower case with single spaces, and a function from a place in that to the place in the text.
local function flattened(text: string): (string, (number) -> number)
    local found: { string }, starts: { { flat: number, real: number } }, length = {}, {}, 0
    for place, word in text:gmatch("()(%S+)") :: any do
        table.insert(found, word :: string)
        table.insert(starts, { flat = length + 1, real = place :: number })
        length += #word + 1
    end
    local function original(flat: number): number
        local low, high = 1, #starts
        while low < high do
            local middle = math.ceil((low + high) / 2)
            if starts[middle].flat <= flat then
                low = middle
            else
                high = middle - 1
            end
        end
        return starts[low].real + flat - starts[low].flat
    end
    return table.concat(found, " "):lower(), original
end

-- Parts of words count only where the quotation is nowhere whole: "tea" is not in "steam" if it is also alone.
local function occurrences(text: string, quotation: string): { Span }
    local flat, original = flattened(text)
    local sought = flattened(quotation)
    local whole, partial = {}, {}
    local first, last = flat:find(sought, 1, true)
    while first and last do
        local splits_a_word = (is_letter(sought:sub(1, 1)) and is_letter(flat:sub(first - 1, first - 1)))
            or (is_letter(sought:sub(-1)) and is_letter(flat:sub(last + 1, last + 1)))
        table.insert(
            if splits_a_word then partial else whole,
            { first = original(first), last = original(last) }
        )
        first, last = flat:find(sought, last + 1, true)
    end
    return if #whole > 0 then whole else partial
end

local quotation = {}

-- The spans meant, in order, or else it fails the step. `which` is "each", "first", "second", "third" or "last",
-- and may be left out if there is only one. `name` is what a refusal calls the text.
function quotation.locate(text: string, quoted: string, which: string?, name: string): { Span }
    local flat = flattened(quoted)
    check(flat ~= "", "the quotation is empty")
    local shown = if #flat > LONGEST_SHOWN then "the quoted text" else `"{trimmed(quoted):gsub("%s+", " ")}"`
    local spans = occurrences(text, quoted)
    check(#spans > 0, `{name} does not contain {shown}`)
    if which == "each" then
        return spans
    elseif which then
        local place = ({ first = 1, second = 2, third = 3, last = #spans })[which]
        check(spans[place], `{name} has no {which} instance of {shown}`)
        return { spans[place] }
    end
    check(#spans == 1, `{name} contains {shown} {#spans} times, so the change is ambiguous and void`)
    return spans
end

return quotation
