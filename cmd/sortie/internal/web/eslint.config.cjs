const js = require('@eslint/js');

module.exports = [
  { ignores: ['libraries/'] },
  js.configs.recommended,
  {
    files: ['files/*.js'],
    languageOptions: { sourceType: 'script' },
    rules: {
      // A page's scripts share one scope. TypeScript sees them together, and finds any name that is not defined.
      'no-undef': 'off',
      'no-unused-vars': ['error', { vars: 'local' }],
      // Mail and files hold control characters, so patterns must name them.
      'no-control-regex': 'off',

      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      // Nobody's text may become code or markup.
      'no-eval': 'error',
      'no-new-func': 'error',
      'no-restricted-globals': ['error', 'DOMParser'],
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map(property => ({ property })),
      ],
    },
  },
];
