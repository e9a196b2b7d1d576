"""How is the game played? Its rules in words, worked rounds, probability trees and best play."""
