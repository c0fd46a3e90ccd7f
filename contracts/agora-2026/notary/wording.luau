--!strict
-- Tells a promise's acts from the terms on which it can be cashed.

local texts = require("./texts")

local wording = {}

local TERMS = { "condition", "cashed", "cashing", "cashable", "expir" }

type Part = { written: string, own: string }

-- Its sentences. In `own`, any text that one encloses is blanked out.
local function parts(text: string): { Part }
    local function blank(enclosed: string): string
        return string.rep("_", #enclosed - 2) .. (if string.find(enclosed, "[.!?]%s*.$") then "_." else "__")
    end
    local own = string.gsub(string.gsub(text, "%b{}", blank), '%b""', blank) .. "\n\n"
    local found: { Part }, start = {}, 1
    while start <= #text do
        local stop = math.min(
            string.find(own, "\n%s*\n", start) or #own,
            (string.find(own, "%S%S[.!?]%s", start) or #own) + 2
        )
        table.insert(found, { written = string.sub(text, start, stop), own = string.sub(own, start, stop) })
        start = stop + 1
    end
    return found
end

local function is_designation(part: Part): boolean
    local plain = string.gsub(texts.plain(part.own), "this promise is ", "")
    return string.find(plain, "^%A*i?r?revocable%A*$") ~= nil
end

local function is_term(part: Part): boolean
    local is_act = string.find(part.own, "%f[%a]I%f[%A]") and not string.find(part.own, "onditions?:")
    return not is_act and texts.mentions(part.own, { "this promise", table.unpack(TERMS) })
end

-- Any sentence that is not in the first person may be a condition.
function wording.may_have_conditions(text: string): boolean
    for _, part in parts(text) do
        local is_prose = string.find(part.own, "%a") and not string.find(part.own, "%f[%a]I%f[%A]")
        if is_prose and not is_designation(part) or texts.mentions(part.own, TERMS) then
            return true
        end
    end
    return false
end

-- The text without its terms and with the casher's name in it, and how many sentences that has.
function wording.acts(text: string, casher: Holder): (string, number)
    local kept, sentences = "", 0
    local name = string.gsub(casher.name, "%%", "%%%%")
    for _, part in parts(text) do
        if not is_term(part) and not is_designation(part) then
            kept ..= part.written
            sentences += if string.find(part.own, "%a") then 1 else 0
        end
    end
    for _, role in { "[Bb]earer", "[Cc]asher" } do
        for _, form in { `[Tt]he {role} of this promise`, `[Tt]his promise's {role}`, `[Tt]he {role}` } do
            kept = string.gsub(kept, `%f[%a]{form}%f[%A]`, name)
        end
    end
    return (string.gsub(kept, "^%s*[Tt]ext:%s*", "")), sentences
end

return wording
