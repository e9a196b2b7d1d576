format: 1
title: Big Six
version: "1.0"

rules:
  - >-
    An upright wheel is spun and a pointer picks one of its stops. Each stop carries a number, a joker or the house's
    logo. A bet on a symbol wins if the wheel stops on it, and otherwise loses.
  - >-
    The 1 pays <<symbol_pays.1>>, the 2 pays <<symbol_pays.2>>, the 3 pays <<symbol_pays.3>>, the 5 pays
    <<symbol_pays.5>>, the 10 pays <<symbol_pays.10>> and the 20 pays <<symbol_pays.20>>. The joker and the logo are
    separate bets: the joker pays <<symbol_pays.joker>> and the logo pays <<symbol_pays.logo>>. The Las Vegas wheel has
    54 stops and no 3. The Macau wheel has 52, with a 3 in place of the 2.

assumptions:
  - Every stop is equally likely and each spin is independent of the others.
  - The wheel is that of Las Vegas, unless the variant macau is chosen. A symbol that is not on the wheel takes no bets.
  - The two rarest symbols are called joker and logo on both wheels.
  - Each wager is one unit.

equipment:
  wheel:
    slots:
      1: stops[1]
      2: stops[2]
      3: stops[3]
      5: stops[5]
      10: stops[10]
      20: stops[20]
      joker: stops['joker']
      logo: stops['logo']

variants:
  macau:
    stops: {1: 24, 2: 0, 3: 12, 5: 8, 10: 4, 20: 2, joker: 1, logo: 1}
    symbol_pays.joker: 45 to 1
    symbol_pays.logo: 45 to 1

tables:
  stops: {1: 24, 2: 15, 3: 0, 5: 7, 10: 4, 20: 2, joker: 1, logo: 1}
  symbol_pays: {1: 1 to 1, 2: 2 to 1, 3: 3 to 1, 5: 5 to 1, 10: 10 to 1, 20: 20 to 1, joker: 40 to 1, logo: 40 to 1}

phases:
  one_spin:
    about: One spin decides.
    spin: stop
    end: spun

wagers:
  on_{symbol}:
    title: Bet on the {symbol}
    for: {symbol: [1, 2, 3, 5, 10, 20, joker, logo]}
    where: stops[symbol] > 0
    pays:
      - {name: The symbol named, when: stop == symbol, pay: "symbol_pays[symbol]"}
      - {name: Any other symbol, when: otherwise,      pay: lose}

claims:
  macau_1_edge:
    about: House edge of the 1, Macau
    source: &wizard Wizard of Macau, http://wizardofmacau.com/games/bigsix.html
    printed: 7.69%
    variant: macau
    wager: on_1
    figure: house_edge
  macau_3_edge:
    about: House edge of the 3, Macau
    source: *wizard
    printed: 7.69%
    variant: macau
    wager: on_3
    figure: house_edge
  macau_5_edge:
    about: House edge of the 5, Macau
    source: *wizard
    printed: 7.69%
    variant: macau
    wager: on_5
    figure: house_edge
  macau_10_edge:
    about: House edge of the 10, Macau
    source: *wizard
    printed: 15.38%
    variant: macau
    wager: on_10
    figure: house_edge
  macau_20_edge:
    about: House edge of the 20, Macau
    source: *wizard
    printed: 19.23%
    variant: macau
    wager: on_20
    figure: house_edge
  macau_joker_edge:
    about: House edge of the joker, Macau
    source: *wizard
    printed: 11.54%
    variant: macau
    wager: on_joker
    figure: house_edge
