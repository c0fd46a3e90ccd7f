--!strict
-- The ephemeral rules Economy and Teamwork.

local common = require("./common")
local privileges = require("./privileges")

local MINT_PRICE = 5
local LONGEST_NAME = 40
local RESERVED = { "nothing", "currency", "all", "privilege" }

-- The holder "Currency Acorn" stands for the asset Acorn, which leaves that name free for a player.
class { name = "currency" }
asset { name = "Currency", kinds = "currency", format = "{}", owners = { "player" }, perishable = true }
switch { name = "Currency", of = "player", type = "text" }

local function spellings(name: string): { string }
    local stem = name:lower()
    local found = { stem, `{stem}s`, `{stem}es`, (stem:gsub("y$", "ies")), (stem:gsub("s$", "")) }
    table.insert(found, (stem:gsub("ies$", "y")))
    return found
end

local function currency_called(written: string): string?
    for _, spelling in spellings(written) do
        local holder = find(`Currency {spelling}`)
        if holder and is(holder, "currency") then
            return (holder.name:gsub("^Currency ", ""))
        end
    end
    return nil
end

local function is_taken(name: string): boolean
    local assets: { string } = { "Orb", "Token", "Coin", "Nomicube", table.unpack(privileges.NAMES) }
    for _, list in { assets, RESERVED } do
        for _, asset in list do
            if table.find(spellings(name), string.lower(asset)) then
                return true
            end
        end
    end
    return currency_called(name) ~= nil
end

action {
    name = "register as a merchant",
    says = {
        "(register as|become) a merchant (with|using|of|selling|minting) [the|my|a] [currency|item] [name|named|called] <currency: name>",
        "(register as|become) a merchant (with|using) <currency: name> as my currency",
        "register as a merchant",
    },
    clause = "Economy",
    help = "Found a currency of your own.",
    example = 'I register as a merchant with the currency "Acorn".',
    by = "player",
    act = function(player, said)
        local name: string = said.currency
            or fail('a merchant must name eir currency, as in: with the currency "Acorn"')
        check(player.Currency == nil, `{player} is already a merchant`)
        check(#name <= LONGEST_NAME, `a currency's name has at most {LONGEST_NAME} characters`)
        check(
            not name:match("^[%d%p%s]") and not name:match('[,.;:"{}]'),
            "a currency's name is words, and starts with a letter"
        )
        check(not is_taken(name), `the name {name} is taken`)
        local holder = create("currency", `Currency {name}`)
        for _, spelling in spellings(name) do
            if find(`Currency {spelling}`) == nil then
                alias(holder, `Currency {spelling}`)
            end
        end
        player.Currency = name
    end,
}

action {
    name = "mint",
    says = { "@create Currency", "mint <count: number> [new|more] <currency: name>" },
    clause = "Economy",
    help = "Make your own currency, for 5 Coins each.",
    example = "I mint 2 Acorns.",
    by = "player",
    payment = "optional",
    act = function(player, said)
        local own = player.Currency or fail(`{player} is not a merchant`)
        local lots = said.what
            or { { asset = currency_called(said.currency) or said.currency, count = said.count } }
        local total = 0
        for _, lot in lots do
            check(lot.asset == nil or lot.asset == own, `{player} can mint only eir own currency, {own}`)
            check((said.to or lot.owner or player) == player, "a merchant mints only for emself")
            total += lot.count or hold("it does not say how many")
        end
        check(total >= 1, "a merchant mints 1 or more")
        pay(player, said.payment, { Coin = MINT_PRICE * total })
        grant(player, own, total)
    end,
}

-- "Acorn, a Button and 1 Cork".
local function currencies_in(written: string): { string }
    local whole = currency_called(written)
    if whole then
        return { whole }
    end
    local found = {}
    for _, item in (written:gsub(" and ", ","):gsub(" & ", ",")):split(",") do
        local name = item:gsub('"', ""):gsub("^%s+", ""):gsub("%s+$", "")
        local first, rest = name:match("^(%S+) (.+)$")
        if rest and table.find({ "a", "an", "one", "1", "my", "the" }, (first :: string):lower()) then
            name = if currency_called(name) then name else rest
        end
        if name ~= "" then
            table.insert(found, currency_called(name) or fail(`{name} is not one of a merchant's currency`))
        end
    end
    return found
end

action {
    name = "teamwork",
    says = {
        "(use|do|perform|invoke|activate) teamwork (with|using|on|[by] (destroying|spending|paying)) <currencies: words>",
        "(destroy|spend|use|pay) <currencies: words> (for teamwork|to use teamwork|to (increase|raise) my scrc [by (1|one)])",
        "use teamwork",
        "(increase|raise) my scrc (with|using|by (destroying|spending|paying)) <currencies: words>",
    },
    clause = "Teamwork",
    help = "Once a phase, destroy as many different currencies as your SCRC to raise it by 1.",
    example = "I use Teamwork with Acorn and Button.",
    by = "player",
    act = function(player, said)
        common.once_a_phase(player, "use Teamwork")
        local currencies = currencies_in(said.currencies or "")
        check(
            #currencies == player.SCRC,
            `{player}'s SCRC is {player.SCRC}, so e must name exactly that many currencies`
        )
        for place, currency in currencies do
            check(table.find(currencies, currency) == place, `{currency} is named twice`)
            revoke(player, currency, 1)
        end
        player.SCRC += 1
    end,
}

on {
    name = "the end of the merchants",
    event = "repealed",
    run = function(event)
        if event.rule == "Economy" then
            common.clear("Currency")
            for _, currency in members("currency") do
                expel(currency, "currency")
            end
        elseif event.rule == "Teamwork" then
            common.clear("SCRC")
        end
    end,
}

return nil
