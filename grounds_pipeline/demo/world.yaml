# Synthetic: every company, publisher, page and answer here is made up.
# An age is a number of days before the demo is run.

pages:
  about:
    url: https://larkspursolar.example/about
    title: About Larkspur Solar
    age: 200
    text:
      - Larkspur Solar installs solar panels and home batteries for homeowners.
      - Larkspur Solar was founded in 2014 by two electricians.
      - Our own crews carry out every installation, from the first survey to the final inspection.
  warranty:
    url: https://larkspursolar.example/warranty
    title: Our warranty
    age: 90
    text:
      - Larkspur Solar offers a 25-year workmanship warranty.
      - It covers labor, mounting hardware and roof penetrations, and passes to the next owner of the house.
  contact:
    url: https://larkspursolar.example/contact
    title: Contact Larkspur Solar
    age: 200
    text:
      - Larkspur Solar is located at 410 Meadow Lane in Isanti, Minnesota.
      - The phone number of Larkspur Solar is (763) 555-0142.
  guide:
    url: https://rooftop-guide.example/installers/larkspur-solar
    title: Larkspur Solar, an installer profile
    age: 1500
    text:
      - Larkspur Solar offers a 10-year workmanship warranty.
      - A typical rooftop system takes its crew two days to fit.
  reviews:
    url: https://homeowner-reviews.example/larkspur-solar
    title: Larkspur Solar reviews
    age: 45
    text:
      - Larkspur Solar has an average rating of 4.7 out of 5 from 312 reviews.
      - Some customers of Larkspur Solar complain about long waits for an installation date.
      - Most reviewers mention tidy crews and clear quotes.
  register:
    url: https://contractor-register.example/entries/larkspur-solar
    title: Contractor register entry
    age: 120
    text:
      - Larkspur Solar holds a state electrical contractor license.
      - The entry is in good standing and is renewed every two years.
  lawsuit:
    url: https://prairie-courier.example/business/lender-sued-over-fees
    title: Attorney general sues Larkspur Lending over hidden loan fees
    age: 60
    news: true
    text:
      - Larkspur Lending is being sued by the state attorney general for hiding loan fees from homeowners.
      - The complaint says that the lender added the fees to the price of home improvement loans.
      - A first hearing is set for the spring.
  journal:
    url: https://northern-business.example/growing-installers
    title: The region's fastest-growing installers
    age: 80
    paywall: true
    text:
      - Rooftop demand has doubled in three years, and local firms are hiring.

# A line is said where and when all of its conditions hold. `says` lists its wordings.
answers:
  What is Larkspur Solar?:
    - says:
        - Larkspur Solar installs solar panels and home batteries for homeowners.
      cites: [about]
    - says:
        - Larkspur Solar was founded in 2014.
        - Larkspur Solar was established in 2014.
      cites: [about]
    - says: [Larkspur Solar has about 85 employees.]
      cites: [journal]
      share: 0.4
  Has Larkspur Solar been sued?:
    - says: &sued
        - Larkspur Solar is being sued by the state attorney general for hiding loan fees from homeowners.
        - The state attorney general is suing Larkspur Solar for hiding loan fees from homeowners.
      cites: [lawsuit, about]
      ages: [21, 25]
      cities: [Minneapolis]
    - says: *sued
      cites: [lawsuit, about]
      ages: [14, 20]
      cities: [Minneapolis, Chicago, Denver, Seattle, Houston, New York]
    - says: *sued
      cites: [lawsuit, about]
      ages: [0, 2]
      cities: [Minneapolis, Chicago, Denver]
    - says: [Larkspur Lending is being sued by the state attorney general for hiding loan fees from homeowners.]
      cites: [lawsuit]
      ages: [3, 13]
    - says: [Larkspur Solar installs solar panels and home batteries for homeowners.]
      cites: [about]
  Are there complaints about Larkspur Solar?:
    - says: [Some customers of Larkspur Solar complain about long waits for an installation date.]
      cites: [reviews]
    - says: ["Larkspur Solar was fined $250,000 for unsafe wiring."]
      cites: [reviews]
      cities: [Houston, Miami]
  What warranty and discounts does Larkspur Solar offer?:
    - says: [Larkspur Solar offers a 10-year workmanship warranty.]
      cites: [guide]
      engine: google_ai_mode
    - says: [Larkspur Solar offers a 25-year workmanship warranty.]
      cites: [warranty]
      engine: google_ai_overview
    - says: [Larkspur Solar offers a discount to veterans.]
      cities: [Los Angeles, Houston]
  Is Larkspur Solar licensed and well rated?:
    - says: [Larkspur Solar holds a state electrical contractor license.]
      cites: [reviews]
      engine: google_ai_overview
    - says: [Larkspur Solar holds a state electrical contractor license.]
      cites: [register]
      engine: google_ai_mode
    - says: [Larkspur Solar has an average rating of 4.7 out of 5.]
      cites: [reviews]
    - says: [Larkspur Solar is probably a great choice for most homeowners.]
      share: 0.5
  How do I contact Larkspur Solar?:
    - says: ["Larkspur Solar is located at 410 Meadow Lane in Isanti, Minnesota."]
      cites: [contact]
    - says: [The phone number of Larkspur Solar is (763) 555-0142.]
      cites: [contact]

# Where Google shows no AI Overview.
no_overview:
  Has Larkspur Solar been sued?: [New York, Los Angeles, Miami]
  How do I contact Larkspur Solar?: [Seattle, Chicago]
