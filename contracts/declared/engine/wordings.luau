--!strict
-- The sentences by which players deal with an office.

local declaration = require("./declaration")

type Deal = typeof(declaration.sales[1])
type Amount = typeof(declaration.sales[1].gives[1])

-- A pattern passes over articles unless a slot takes them, and "a Stamp" must count as one.
local wordings = { ARTICLE = `article of the {declaration.office}` }

local COUNT = `(<count: number>|<one: {wordings.ARTICLE}>)`
local FEE = "[a fee of] <payment: assets>"
local BY = "([by] (paying [with]|spending|destroying|using)|at a cost of|[in exchange] for|with)"
local SELF = "[myself|me|emself]"
local BUY, GET = "(buy|purchase)", "(buy|purchase|create|grant|award|gain|mint)"

wordings.families = {} :: { string }
for _, kept in declaration.assets do
    table.insert(wordings.families, kept.name)
end
for _, unit in declaration.units do
    table.insert(wordings.families, unit.name)
end

function wordings.plural(noun: string): string
    for _, kept in declaration.switches do
        if kept.name == noun then
            return noun
        end
    end
    if string.match(noun, "%d$") then
        return noun
    elseif string.match(noun, "[^aeou]y$") then
        return `{string.sub(noun, 1, -2)}ies`
    end
    return noun .. if string.match(noun, "[sx]$") or string.match(noun, "[cs]h$") then "es" else "s"
end

-- Nil where the buyer must choose a kind.
local function noun_of(goods: Amount): string?
    local first, last = string.match(goods.asset or goods.family, "^(.-) ?(%S+)$")
    if not last or not (goods.asset or goods.kinds or goods.is_foreign) then
        return nil
    end
    return `{if goods.is_foreign and first ~= "" then `[{first}]` else first} ({last}|{wordings.plural(last)})`
end

-- Whether one can speak of increasing it.
local function is_quantity(goods: Amount): boolean
    return goods.is_switch or goods.is_foreign and not goods.kinds
end

-- Goods by their name and count, after a verb.
local function by_noun(goods: Amount): { string }
    local noun = noun_of(goods)
    if not noun then
        return {}
    end
    local some =
        `[[a total of|an additional|an extra|another] {COUNT} [more|new|additional|extra] [of]|X|some]`
    if goods.kinds ~= "own" then
        return { `{SELF} {some} {noun} [for myself]` }
    end
    return {
        `{SELF} {some} [my [own]|<kind: person>] {noun} [for myself|in my possession]`,
        `{SELF} {some} {noun} of (my [own]|<kind: person>'s) (type|kind) [for myself|in my possession]`,
    }
end

-- One of a deal's `to`, as a pattern.
local function purpose(written: string): string
    local gaps = 0
    local spaced = string.gsub(written, "%*", function()
        gaps += 1
        return `[<gap{gaps}: words>]`
    end)
    return (string.gsub(spaced, "#", function()
        return COUNT
    end))
end

local function purposes(deal: Deal): { string }
    local found, goods = {}, deal.gives[1]
    for _, written in deal.to do
        table.insert(found, purpose(written))
    end
    for _, words in if goods then by_noun(goods) else {} do
        table.insert(found, `{GET} {words}`)
    end
    if goods and is_quantity(goods) then
        table.insert(found, `increase my [own] {goods.family} [by <count: number> [more]]`)
    end
    return found
end

local function is_own_asset(goods: Amount?): boolean
    return goods ~= nil and not goods.is_switch and not goods.is_foreign
end

-- What follows "I pay ... to".
function wordings.paid(deal: Deal): { string }
    local says = {}
    for _, pattern in purposes(deal) do
        -- With no verb of its own, it would fit almost any sentence.
        local has_verb = string.sub(pattern, 1, 5) ~= "[<gap"
        table.insert(
            says,
            if has_verb then pattern else `(pay|spend|expend|destroy) {FEE} [in order] to {pattern}`
        )
        -- A gap would take in a price that follows it.
        if string.find(pattern, "<gap", 1, true) then
            table.insert(
                says,
                `{pattern} {if has_verb then BY else "(by (paying|spending|destroying)|for a fee of)"} {FEE}`
            )
        end
    end
    for _, written in deal.to do
        local thing = string.match(written, "^%(buy|[^)]*%) (.+)$")
        if thing and not string.find(thing, "*", 1, true) then
            table.insert(says, `(pay|spend) <payment: assets> (on|for) {purpose(thing)}`)
        end
    end
    local first = deal.gives[1]
    local noun = first and noun_of(first)
    -- These do not start with a verb of the deal's, so they spell out the payment.
    if noun then
        table.insert(says, `(pay|spend) <payment: assets> (on|for) [more|some] {noun}`)
    end
    if noun and is_quantity(first) then
        table.insert(says, `(pay|spend) <payment: assets> to (raise|boost) my {noun} [by <count: number>]`)
    end
    for _, goods in deal.gives do
        if is_own_asset(goods) then
            table.insert(says, `@create {table.concat(wordings.families, "|")}`)
            break
        end
    end
    return says
end

-- The sentences that agree to pay, and leave the price to the rules.
function wordings.unpriced(deal: Deal): { string }
    local says, goods = {}, deal.gives[1]
    for _, pattern in purposes(deal) do
        table.insert(says, `pay [the] [required|usual] (fee|price) [in order] to {pattern}`)
        if string.sub(pattern, 1, 5) ~= "[<gap" then
            table.insert(says, `{pattern} (by paying [the] [required|usual] (fee|price)|for a fee)`)
        end
    end
    for _, written in deal.to do
        if string.match(written, "^%(?buy[ |]") then
            table.insert(says, purpose(written))
        end
    end
    for _, words in if goods then by_noun(goods) else {} do
        table.insert(says, `{BUY} {words}`)
    end
    if is_own_asset(goods) then
        table.insert(says, `{BUY} {SELF} <what: assets>`)
    end
    return says
end

return wordings
