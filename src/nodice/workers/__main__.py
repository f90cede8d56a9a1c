from nodice.workers.work import work

work()
