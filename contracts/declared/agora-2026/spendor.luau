--!strict
-- What follows the Spendor's fees.

switch {
    name = "Last Veblen Buyer",
    type = "player",
    help = "Who gets the next refund, where the game does not keep the Veblen itself.",
}

switch { name = "Last Veblen Fee", default = 0, min = 0 }

on {
    name = "after a fee",
    event = "deal made",
    own = true,
    run = function(deal)
        if deal.name == "The Veblen" then
            -- Rule 2695: whoever loses it gets half of the fee.
            local paid, loser = deal.x or 0, this()["Last Veblen Buyer"]
            check((deal.count or paid + 1) == paid + 1, `that fee sets the Veblen Cost to {paid + 1}`)
            if paid <= this()["Last Veblen Fee"] then
                hold(
                    "that is less than the Veblen Cost, unless the Veblen has been devalued; if so, lower the Last Veblen Fee"
                )
            elseif not loser then
                refer(
                    `{deal.actor} took the Veblen. If another player lost it, grant em {paid // 2} Spendies.`
                )
            elseif loser ~= deal.actor then
                grant(loser, "Spendy", paid // 2)
            end
            this()["Last Veblen Buyer"], this()["Last Veblen Fee"] = deal.actor, paid
        elseif deal.name == "Revival" then
            refer(`{deal.actor} paid to revive a proposal. Its rule changes are yours to apply.`)
        elseif deal.name == "Scheduling" then
            refer(
                `{deal.actor} paid to schedule an action. When its time comes, enter it with \`nomicd add\`.`
            )
        end
    end,
}

return {}
