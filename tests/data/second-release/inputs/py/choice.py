def choose(request):
    return max(zip(request["draws"], request["legal"]))[1]
