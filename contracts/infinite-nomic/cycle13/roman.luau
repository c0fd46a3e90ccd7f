--!strict
local SYMBOLS = { "M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I" }
local VALUES = { 1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1 }

local roman = {}

function roman.numeral(number: number): string
    local numeral = ""
    for place, value in VALUES do
        numeral ..= SYMBOLS[place]:rep(number // value)
        number %= value
    end
    return numeral
end

-- Nil unless it is a numeral in the usual form.
function roman.value(numeral: string): number?
    local total, at = 0, 1
    for place, symbol in SYMBOLS do
        while numeral:sub(at, at + #symbol - 1) == symbol do
            total += VALUES[place]
            at += #symbol
        end
    end
    return if total > 0 and roman.numeral(total) == numeral then total else nil
end

return roman
