# Kings run into aces at a full table.
croupier ask --hold KK --seats 9 'any(holds(p, "AA"))'

# An overcard falls to jacks, on the flop and by the river.
croupier ask --hold JJ 'top(flop) > J' 'top(river) > J'

# A pocket pair flops a set or better.
croupier ask --hold 22+ 'set(p1, flop) or category(p1, flop) = four_of_a_kind'

# A set meets a set on the flop, at six seats.
croupier ask --seats 6 'count(set(p, flop)) >= 2'

# Suited connectors flop a flush draw, an open-ended or double-gutshot straight draw, or both.
croupier ask --hold 76s 'flush_outs(p1, flop) > 0' 'straight_outs(p1, flop) >= 8' 'flush_outs(p1, flop) > 0 and straight_outs(p1, flop) >= 8'

# A flopped flush draw comes in by the river.
croupier ask --hold AKs --given 'flush_outs(p1, flop) > 0' 'most_of_a_suit(p1 + river) >= 5'

# Top pair wins against a range, for each number of suits on the flop.
croupier ask --hold AKo --hold 15% --given 'top_pair(p1, flop)' --by 'suits(flop)' 'share(p1)'

# The seat that leads on the flop is overtaken.
croupier ask --seats 2 --given 'ahead(p1, flop) and not ahead(p2, flop)' 'wins(p2)'

# Bad-beat jackpot: four eights or better loses. Both hole cards play in both hands, and four of a kind needs a pocket pair.
croupier ask --seats 9 -n 100M 'count(hand(p) >= "8888" and plays(p) = 2 and (category(p) != four_of_a_kind or ranks(p) = 1)) >= 2'

# Bad-beat jackpot: aces full of jacks or better loses to four of a kind or better. Both hole cards play in both hands.
croupier ask --seats 9 -n 100M 'any(hand(p) >= "AAAJJ" and plays(p) = 2 and not ahead(p)) and any(category(p) >= four_of_a_kind and plays(p) = 2 and ahead(p))'

# High-hand bonus: some seat makes a royal flush with both hole cards.
croupier ask --seats 9 -n 100M 'any(hand(p) = royal_flush and plays(p) = 2)'

# Aces are cracked at a table where nobody folds.
croupier ask --hold AA --seats 6 'share(p1) = 0'

# An Omaha rundown flops a wrap.
croupier ask --game omaha --hold JT98 'straight_outs(p1, flop) >= 13'

# Ace-deuce makes a low, and is quartered.
croupier ask --game omaha-hi-lo --hold A2 --seats 6 'has_low(p1)' 'share(p1) = 1/4'

# A stud seat is rolled up, and then fills up.
croupier ask --game stud --given 'category(p1, third) = three_of_a_kind' 'category(p1) >= full_house'

# What a video-poker draw pays on average: 800 for a royal flush, and 1 for anything else from jacks up.
croupier ask --game draw --hold AhKhQh --dead 7c2d 'if hand(p1) = royal_flush then 800 else hand(p1) >= "JJ"'
