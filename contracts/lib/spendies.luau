--!strict
-- Fees in Spendies (Rule 2579), whether or not the game keeps the Spendor's books.

local spendies = {}

-- Takes the price, or only says so if Spendies are kept elsewhere.
function spendies.take(payer: Holder, price: number)
    if traits("Spendy") then
        pay(payer, nil, { Spendy = price })
    else
        say(`Whether {payer} has {price} Spendies to pay is for the Spendor to check.`)
    end
end

-- Takes the payment that an action tagged "foreign payment" was given, which must be exactly the price.
function spendies.charge(payer: Holder, said: Said, price: number)
    local lots = said.payment or said.foreign
    check(lots, `that has a fee; write "I pay {price} Spendies to ..."`)
    local is_in_spendies = #lots == 1 and string.match(string.lower(lots[1].asset or ""), "^spend[iy]e?s?$")
    check(is_in_spendies and lots[1].count == price, `the fee is {price} Spendies`)
    check((lots[1].owner or payer) == payer, `{payer} can pay only with eir own Spendies`)
    spendies.take(payer, price)
end

return spendies
