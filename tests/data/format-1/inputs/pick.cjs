// Plays the legal pit at `params.place`, counted from the end if that is negative.
exports.chooseMove = ({ legal, params }) => legal.at(params.place % legal.length);
